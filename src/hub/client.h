#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "support/progress.h"

namespace seeit {
class HttpSession;
}

namespace seeit::hub {

// The hub refuses a model, or cannot be reached at all.
class Unavailable : public Error {
 public:
  Unavailable(const std::string& cause, std::string_view advice)
      : Error("{} {}", cause, advice), cause_length_(cause.size()) {}
  std::string_view cause() const { return {what(), cause_length_}; }

 private:
  std::size_t cause_length_;
};

// The hub asks for a longer wait than we have patience for. That says nothing of the model.
class RateLimited : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

// What the hub says of one file.
struct RemoteFile {
  std::string url;
  std::string commit;  // It is empty if the hub answered 404 and named no commit.
  std::string hash;  // SHA-256 for a large file, Git's SHA-1 for a small one. Empty if there is no such file.
  std::optional<std::uint64_t> size;
};

// Talks to the Hugging Face hub, as its environment variables say.
class Client {
 public:
  // The hub counts requests in windows of five minutes.
  static constexpr std::chrono::seconds kUsualPatience{330};

  // `patience` is how long it may wait in all, when the hub asks it to.
  explicit Client(const Progress& progress, std::chrono::seconds patience = kUsualPatience);

  const fs::path& cache() const { return cache_; }

  RemoteFile look_up(const std::string& id, const std::string& revision, const std::string& name);
  // Gives what the hub says of a whole model. Its files are under "siblings".
  Json describe(const std::string& id, const std::string& revision);
  // Appends the rest of the file to `out`. Returns why the transfer broke off, if it did.
  std::optional<std::string> download(const RemoteFile& remote, File& out,
                                      const std::function<void()>& on_progress);

 private:
  // Gives the body of a short reply, and waits out any 429 before it.
  std::string ask(HttpSession& session);
  void wait_out(std::chrono::seconds wait);
  void require_answer(const std::string& id, long status) const;

  const Progress& progress_;
  std::chrono::seconds patience_;
  int refusals_ = 0;
  std::string endpoint_;
  std::string token_;
  fs::path cache_;
  std::optional<std::string> why_offline_;
};

}  // namespace seeit::hub
