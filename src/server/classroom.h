#pragma once

#include <optional>

#include "room/download_queue.h"
#include "room/room.h"
#include "server/http.h"
#include "server/rate_limit.h"
#include "support/files.h"
#include "support/job.h"

namespace seeit {

// Serves the site and one small model under /site/, so that viewers run their own wall. Any thread may call
// it.
class Classroom {
 public:
  explicit Classroom(Room& room) : room_(room) {}

  // The first offer may have to download the model and pack it.
  Task<> offer();
  void withdraw();
  Json describe();

  http::Response respond(const http::Request& request, const std::string& viewer);

 private:
  struct Offer {
    Json model;
    fs::path folder;
    DownloadQueue queue;
  };

  http::Response try_it() const;
  http::Response model_part(const std::string& url, const std::string& viewer);

  Room& room_;
  RateLimit requests_{50};
  Turn packing_;
  Mutex mutex_;
  std::optional<Offer> offer_ GUARDED_BY(mutex_);
};

}  // namespace seeit
