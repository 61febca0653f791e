#pragma once

#include <mutex>

#include "server/http.h"
#include "support/crypto.h"
#include "wall/loader.h"

namespace seeit {

// What a proxy or a supervisor asks, with no secret. It names no model and no address.
class Health {
 public:
  explicit Health(const Loader& loader) : loader_(loader) {}

  http::Response report();
  // Tells this program from another at the same address.
  const std::string& instance() const { return instance_; }

 private:
  const Loader& loader_;
  std::string instance_ = random_hex(4);
  std::mutex asking_;
  Clock::time_point asked_at_;
  std::atomic<bool> engine_away_ = false;
};

}  // namespace seeit
