#include "server/event_stream.h"

#include <charconv>

namespace seeit {
namespace {

constexpr std::size_t kEventsPerWrite = 256;

std::uint64_t last_number_seen(const http::Request& request) {
  std::string_view text = request.header("last-event-id");
  if (text.empty()) text = request.parameter("after");
  std::uint64_t number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (!text.empty() && (read.ec != std::errc() || read.ptr != text.data() + text.size())) {
    throw Error("The number to resume after must be a whole number from 0, not {}.", excerpt(text));
  }
  return number;
}

}  // namespace

http::Response stream_events(const http::Request& request, const EventLog& log,
                             std::optional<OneAnswer> only) {
  auto next = [&log, only = std::move(only),
               last = last_number_seen(request)]() mutable -> std::optional<std::string> {
    const bool over = only && !only->is_writing();  // Asked first, so that its last events are in the log.
    std::string text;
    while (text.empty()) {
      const auto events = log.after(last, kEventsPerWrite);
      if (events.empty()) return over ? std::nullopt : std::optional(text);
      for (const auto& event : events) {
        if (!only || event->answer == only->id)
          text.append("id: ")
              .append(std::to_string(event->number))
              .append("\ndata: ")
              .append(event->json)
              .append("\n\n");
      }
      last = events.back()->number;
    }
    return text;
  };
  return {.content_type = "text/event-stream", .body = "retry: 500\n\n", .next = std::move(next)};
}

}  // namespace seeit
