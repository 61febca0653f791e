#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "models/source.h"
#include "support/json.h"

namespace seeit {

// The models that the wall can switch to: local, downloadable and served. Any thread may call it.
class Shelf {
 public:
  // With no `engines_file`, it is engines.json in the data folder, if there is one.
  Shelf(std::optional<fs::path> engines_file, EngineOptions options);

  // An engine's name from the file, one that was loaded before, or else a hub id, a folder or a GGUF file.
  ModelSource find(const std::string& name) const;
  // `where` is an engine's name or its URL.
  ModelSource served(const std::string& where, const std::string& model, const std::string& api_key) const;
  // Puts it on the list until the program ends.
  void remember(const ModelSource& source, const ModelInfo& info);

  // It holds no key and no command.
  Json list() const;
  // Weights, vocabulary, context and memory. It may ask the hub for a config.json, or an engine for its
  // model.
  Json describe(const std::string& name) const;

 private:
  struct Known {
    ModelSource source;
    Json facts;
  };

  std::vector<EngineAddress> configured() const;

  std::optional<fs::path> engines_file_;
  EngineOptions options_;
  mutable std::mutex mutex_;
  std::map<std::string, Known> known_;
};

}  // namespace seeit
