#pragma once

#include <optional>

#include "engine/served/adapter.h"
#include "support/mutex.h"
#include "support/progress.h"
#include "system/process.h"

namespace seeit {

// Starts and stops a served engine with its address's commands. An engine that we started stops when this
// object is destroyed.
class Launch {
 public:
  explicit Launch(const Connection& connection) : connection_(connection) {}
  ~Launch();

  // Finds out which kind of server it is, starting it first if nothing answers.
  std::unique_ptr<Adapter> connect(const Progress& progress);
  // Stops the server, even if we did not start it.
  void stop();
  bool can_stop() const;

 private:
  std::unique_ptr<Adapter> detect(const Progress& progress) const;
  std::filesystem::path log(std::string_view verb) const;

  const Connection& connection_;
  mutable Mutex mutex_;
  std::optional<Process> process_ GUARDED_BY(mutex_);
};

}  // namespace seeit
