#include "conversation/event_log.h"

#include <algorithm>

namespace seeit {

void EventLog::publish(std::string_view type, Json body) {
  {
    const std::scoped_lock lock(mutex_);
    body["type"] = type;
    body["number"] = ++last_number_;
    events_.push_back(std::make_shared<Event>(Event{
        .number = last_number_, .answer = optional_field<AnswerId>(body, "answer"), .json = dump(body)}));
  }
  on_publish_();
}

void EventLog::forget() {
  const std::scoped_lock lock(mutex_);
  events_.clear();
}

std::vector<std::shared_ptr<const Event>> EventLog::after(std::uint64_t number, std::size_t most) const {
  const std::scoped_lock lock(mutex_);
  const auto first = std::ranges::upper_bound(events_, number, {}, &Event::number);
  return {first, first + std::min(events_.end() - first, static_cast<std::ptrdiff_t>(most))};
}

}  // namespace seeit
