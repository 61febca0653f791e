#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include "conversation/activity.h"
#include "conversation/event_log.h"
#include "store/recorder.h"

namespace seeit {

// The conversation that is open: it holds it, saves it, and tells the page when that fails.
// Whoever calls it holds `mutex`.
class Desk {
 public:
  Desk(const Library& store, EventLog& log) : library(store), events(log), recorder(store) {}

  // Reads in its prompt and tokens if they are still in the store.
  Answer& whole(AnswerId id);
  // Gives the answer an id that none has had since the program began.
  Answer& add(Answer answer);
  Note& add(Note note);

  void save();
  // For an answer that is being written, so that a crash loses only its last moments.
  void save_now_and_then();
  void publish_storage();

  // Puts another conversation, or an empty one, in this one's place.
  void replace(Conversation next, Claims::Claim claim);
  // Tells one conversation on the desk from the next, whose answers may have the same ids.
  int turn() const { return turn_; }
  // Makes room in memory for another answer, if `idle`. Throws if there is none.
  void make_room(bool idle);

  const Library& library;
  EventLog& events;
  std::mutex mutex;
  Conversation conversation;
  Recorder recorder;
  Activity activity;
  // For the room: an answer has begun, grown or ended; and another conversation has taken this one's place.
  std::function<void(const Answer&)> on_answer = [](const Answer&) {};
  std::function<void()> on_replaced = [] {};

 private:
  void publish_afresh();

  AnswerId last_answer_ = 0;
  NoteId last_note_ = 0;
  int turn_ = 0;
  std::optional<std::string> problem_;
  std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace seeit
