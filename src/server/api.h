#pragma once

#include <atomic>

#include "conversation/event_log.h"
#include "server/http.h"
#include "store/preset_store.h"
#include "wall/loader.h"

namespace seeit {

// What the routes under /api/ work on. docs/api.md describes them.
struct Api {
  Loader& loader;
  EventLog& events;
  PresetStore presets;
  std::atomic<int> slow_requests = 0;
};

// Throws an Error for a request that cannot be met.
http::Response call_api(Api& api, const http::Request& request);

}  // namespace seeit
