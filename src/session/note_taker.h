#pragma once

#include <deque>
#include <set>

#include "book/token_counter.h"
#include "session/session.h"
#include "support/jobs.h"

namespace seeit {

// Sends the model on its second trip, to take notes on an exchange. Any thread may call it.
class NoteTaker {
 public:
  NoteTaker(Engine& engine, const TokenCounter& counter, Session& session, MainLoop* loop)
      : engine_(engine), counter_(counter), session_(session), jobs_(loop) {}

  // Returns at once, and does not call the session, so the session may call it.
  void take_notes(const Answer& source, Epoch epoch);
  // Gives up every trip that waits or is under way.
  void cancel();

 private:
  struct Trip {
    AnswerId source = 0;
    Epoch epoch = 0;
  };

  Task<> make_waiting_trips();
  std::optional<Trip> next_trip();
  Task<std::pair<NoteTrip, std::vector<Note>>> ask_for_notes(AnswerId source);
  Task<> read_ahead(AnswerId source);

  Engine& engine_;
  const TokenCounter& counter_;
  Session& session_;
  Mutex mutex_;
  std::deque<Trip> waiting_ GUARDED_BY(mutex_);
  std::set<AnswerId> sources_ GUARDED_BY(mutex_);  // Of the trips that wait or are under way.
  bool has_job_ GUARDED_BY(mutex_) = false;        // A job is going to make the trips that wait.
  Jobs jobs_;                                      // Last, so that its jobs end before the members above.
};

}  // namespace seeit
