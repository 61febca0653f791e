#include "api/message.h"

namespace seeit {
namespace {

constexpr std::size_t kEventsAtOnce = 256;

}  // namespace

std::string ApiRequest::parameter(std::string_view name) const {
  const auto found = parameters.find(name);
  return found == parameters.end() ? "" : found->second;
}

std::optional<std::vector<std::shared_ptr<const Event>>> EventCursor::next() {
  if (is_cut_off()) return std::nullopt;
  const bool over = !more_to_come();  // This is asked first, so that the last events are in the log.
  while (true) {
    auto events = log->after(last_number, kEventsAtOnce);
    if (events.empty()) return over ? std::nullopt : std::optional(events);
    last_number = events.back()->number;
    std::erase_if(events, [&](const auto& event) { return only && event->answer != only; });
    if (!events.empty()) return events;
  }
}

}  // namespace seeit
