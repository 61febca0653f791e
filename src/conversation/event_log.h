#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "support/json.h"
#include "support/mutex.h"

namespace seeit {

struct Event {
  std::uint64_t number = 0;
  std::optional<AnswerId> answer;
  std::string json;
};

// Everything that has happened, in numbered order. Each reader keeps its own place, so a slow one holds
// nobody up.
class EventLog {
 public:
  // `on_publish` is called after each event, on the thread that published it, and must return at once.
  explicit EventLog(
      std::function<void()> on_publish = [] {}, std::uint64_t last_number = 0)
      : on_publish_(std::move(on_publish)), last_number_(last_number) {}

  // Adds "type" and "number" to `body`. Its "answer", if any, says which answer it belongs to.
  void publish(std::string_view type, Json body);
  // The same for an event that says how things stand, so that only the latest of its type matters.
  void publish_state(const std::string& type, Json body);
  // The same for a large event that is soon out of date. The log drops the one of its type before it.
  void publish_progress(const std::string& type, Json body);
  // Forgets all events, and publishes "cleared" and then each state again. The numbers go on rising.
  // `conversation` is the text of a "conversation" event to follow at once, if there is one.
  void clear(std::string_view conversation);

  // Makes the transport look for news that is no event, such as a job's reply.
  void wake_readers() const { on_publish_(); }

  std::vector<std::shared_ptr<const Event>> after(std::uint64_t number, std::size_t most) const;

 private:
  void append(std::string_view type, Json body) REQUIRES(mutex_);

  std::function<void()> on_publish_;
  mutable Mutex mutex_;
  std::vector<std::shared_ptr<const Event>> events_ GUARDED_BY(mutex_);
  std::map<std::string, Json> states_ GUARDED_BY(mutex_);
  std::map<std::string, std::uint64_t> progress_numbers_ GUARDED_BY(mutex_);
  std::uint64_t last_number_ GUARDED_BY(mutex_);
};

}  // namespace seeit
