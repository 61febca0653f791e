#include "conversation/event_log.h"

#include <algorithm>

namespace seeit {

void EventLog::append(std::string_view type, Json body) {
  body["type"] = type;
  body["number"] = ++last_number_;
  events_.push_back(std::make_shared<Event>(
      Event{.number = last_number_, .answer = optional_field<AnswerId>(body, "answer"), .json = dump(body)}));
  on_publish_();
}

void EventLog::publish(std::string_view type, Json body) {
  const Lock lock(mutex_);
  append(type, std::move(body));
}

void EventLog::publish_state(const std::string& type, Json body) {
  const Lock lock(mutex_);
  append(type, states_[type] = std::move(body));
}

void EventLog::publish_progress(const std::string& type, Json body) {
  const Lock lock(mutex_);
  const auto outdated = std::ranges::equal_range(events_, progress_numbers_[type], {}, &Event::number);
  events_.erase(outdated.begin(), outdated.end());
  append(type, std::move(body));
  progress_numbers_[type] = last_number_;
}

void EventLog::clear(std::string_view conversation) {
  const Lock lock(mutex_);
  events_.clear();
  append("cleared", {});
  for (const auto& [type, body] : states_) append(type, body);
  if (conversation.empty()) return;
  const std::uint64_t number = ++last_number_;
  events_.push_back(std::make_shared<Event>(Event{
      .number = number,
      .json = fmt::format(R"({{"type":"conversation","number":{},{})", number, conversation.substr(1))}));
}

std::vector<std::shared_ptr<const Event>> EventLog::after(std::uint64_t number, std::size_t most) const {
  const Lock lock(mutex_);
  const auto first = std::ranges::upper_bound(events_, number, {}, &Event::number);
  return {first, first + std::min(events_.end() - first, static_cast<std::ptrdiff_t>(most))};
}

}  // namespace seeit
