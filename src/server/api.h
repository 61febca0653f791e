#pragma once

#include <atomic>

#include "server/http.h"
#include "store/leash_store.h"
#include "store/preset_store.h"
#include "wall/loader.h"

namespace seeit {

// What the routes under /api/ work on. docs/api.md describes them.
struct Api {
  Loader& loader;
  Desk& desk;
  PresetStore presets{desk.library.database()};
  LeashStore leashes{desk.library.database()};
  std::atomic<int> slow_requests = 0;
};

// Throws an Error for a request that cannot be met.
http::Response call_api(Api& api, const http::Request& request);

// Whether its body is a file, which may be far larger than any other request.
bool takes_file(const http::Request& request);

}  // namespace seeit
