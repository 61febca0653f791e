#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "book/book.h"
#include "conversation/conversation.h"
#include "conversation/event_log.h"
#include "engine/engine.h"
#include "wall/moment.h"

namespace seeit {

// How to write an answer.
struct Settings {
  Dials dials;
  std::optional<std::int64_t> seed;
  Pace pace;
};

// Another way on from some position of an answer.
struct Branch {
  Fork from;
  TokenIds tokens;    // Picked by hand, and then:
  std::string text;   // typed by hand.
  bool ends = false;  // The typed text is the whole rest of the answer, end token included.
  bool goes_on = true;
};

// The conversation on the wall: it starts answers, steers them, and publishes all that happens to them.
// Any thread may call it.
class Wall {
 public:
  Wall(std::unique_ptr<Engine> engine, EventLog& events) : events_(events), engine_(std::move(engine)) {}

  Engine& engine() const { return *engine_; }

  AnswerId ask(const Question& question, std::optional<AnswerId> parent, const Settings& settings);
  AnswerId branch(const Branch& branch, const Settings& settings);
  // Lets an answer that was cut short go on, with its own dials and seed.
  void resume(AnswerId id, Pace pace);

  // These do nothing to an answer that has just ended.
  void stop(AnswerId id);
  void set_pace(AnswerId id, Pace pace);
  void step(AnswerId id);

  // Stops and forgets every answer, and all events. `then` runs before any new event can be published.
  void clear(const std::function<void()>& then);

  Answer answer(AnswerId id) const;
  bool is_writing(AnswerId id) const;
  Moment moment(AnswerId id, int position) const;

 private:
  struct Writing {
    std::shared_ptr<Control> control;
    Pace pace;
  };

  Book book_for(const Question& question, std::optional<AnswerId> parent) const;
  AnswerId add(Answer answer, Request request);
  void start(AnswerId id, Request request);
  void publish_pace(AnswerId id, Pace pace);
  Writing* writing(AnswerId id);

  EventLog& events_;
  mutable std::mutex mutex_;
  Conversation conversation_;
  std::map<AnswerId, Writing> writing_;
  std::unique_ptr<Engine> engine_;  // Last: its threads call the members above until it is gone.
};

}  // namespace seeit
