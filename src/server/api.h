#pragma once

#include <atomic>

#include "labs/lesson_store.h"
#include "monitor/monitor.h"
#include "server/gate.h"
#include "server/health.h"
#include "server/rate_limit.h"
#include "store/preset_store.h"
#include "wall/loader.h"
#include "wall/roleplay/collection.h"

namespace seeit {

// What the routes under /api/ work on. docs/api.md describes them.
struct Api {
  const Gate& gate;
  ClientKey& client_key;
  Loader& loader;
  Shelf& shelf;
  Desk& desk;
  Room& room;
  Monitor& monitor;
  Health health{loader};
  PresetStore presets{desk.library.database()};
  SettingStore settings{desk.library.database()};
  Collection collection{desk.library};
  LessonStore lessons{desk.library.database().parent_path() / "lessons"};
  RateLimit viewer_posts{20};
  std::atomic<int> slow_requests = 0;
};

// Throws an Error for a request that cannot be met.
http::Response call_api(Api& api, const http::Request& request, const Caller& caller);

// Whether its body is a file, which may be far larger than any other request.
bool takes_file(const http::Request& request);

}  // namespace seeit
