#pragma once

#include "api/app.h"
#include "server/http.h"
#include "support/crypto.h"

namespace seeit {

// What a proxy or a supervisor asks, with no secret. It names no model and no address.
class Health {
 public:
  explicit Health(const App& app) : app_(app) {}

  http::Response report();
  // Tells this program from another at the same address.
  const std::string& instance() const { return instance_; }

 private:
  const App& app_;
  std::string instance_ = random_hex(4);
  std::atomic<Clock::time_point> ask_at_;  // Never, while a thread is asking the engine.
  std::atomic<bool> engine_away_ = false;
};

}  // namespace seeit
