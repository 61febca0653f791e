#pragma once

#include <functional>
#include <optional>

#include "conversation/event_log.h"
#include "server/http.h"

namespace seeit {

// Narrows a stream to one answer, and closes it when that has ended.
struct OneAnswer {
  AnswerId id = 0;
  std::function<bool()> is_writing;
};

// Server-sent events, from the number after the request's Last-Event-ID or `after`.
http::Response stream_events(const http::Request& request, const EventLog& log,
                             std::optional<OneAnswer> only = {});

}  // namespace seeit
