#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "model/number_format.h"

namespace seeit {

struct ModelChoice {
  std::string name;
  std::optional<Precision> precision;
  std::optional<bool> builtin;     // Whether a GGUF file goes to the built-in engine, or to a llama-server.
  std::optional<std::string> url;  // With a server's address, `name` is a model on that server.
  std::string api_key;
};

struct ModelList {
  enum class Where : std::uint8_t { kLocal, kDownload, kServed, kInThisTab };
  struct Entry {
    std::string name;
    Where where = Where::kLocal;
    bool gguf = false;
  };

  std::vector<Entry> models;
  std::optional<std::string> problem;  // What is wrong with the engines file.
  bool has_llama_server = false;
};

// What is known of a model before it is loaded. 0 stands for unknown.
struct ModelDescription {
  std::uint64_t weights = 0;
  int vocabulary = 0;
  int context = 0;
  std::uint64_t memory = 0;
  std::optional<bool> fits;
  std::optional<double> tokens_per_second;
  std::optional<std::string> problem;
  std::uint64_t active_weights = 0;
  std::uint64_t packed_bytes = 0;  // What its first start writes to the disk, if that is much.
  bool text_only = false;
};

// Brings the app its models: from the user's machine in the program, and from the browser on the site.
class ModelHost {
 public:
  virtual ~ModelHost() = default;

  virtual ModelList list() const = 0;
  virtual ModelDescription describe(const std::string& name) const = 0;
  // The model that retry() loads.
  virtual std::string usual_model() const = 0;
  // The size of a download that needs the user's consent, or 0.
  virtual std::uint64_t bytes_to_agree_to(const std::string& /*name*/) const { return 0; }

  // These three return at once. The app's status tells how loading goes.
  virtual void switch_to(const ModelChoice& choice) = 0;
  virtual void retry() = 0;
  virtual void cancel() = 0;

  // Loads a model beside the one in use, for one job. Never downloads, and never starts a server.
  virtual Task<std::unique_ptr<Engine>> load_second(const std::string& name,
                                                    std::optional<Precision> precision) = 0;
};

}  // namespace seeit
