#pragma once

#include <set>

#include "book/token_counter.h"
#include "engine/background_jobs.h"
#include "session/session.h"

namespace seeit {

// Sends the model on its second trip, to take notes on an exchange. Any thread may call it.
class NoteTaker {
 public:
  NoteTaker(Engine& engine, const TokenCounter& counter, Session& session, MainLoop* loop)
      : engine_(engine), counter_(counter), session_(session), jobs_(engine, loop) {}

  // Returns at once, and does not call the session, so the session may call it.
  void take_notes(const Answer& source, Epoch epoch);
  // Gives up every trip that waits or is under way.
  void cancel();

 private:
  struct Trip;

  Request prepare(Trip& trip);
  void finish(const Trip& trip, const NoteTrip& report, std::vector<Note> notes);
  void read_ahead(AnswerId source);
  Request start_of_next_book(AnswerId source);

  Engine& engine_;
  const TokenCounter& counter_;
  Session& session_;
  Mutex mutex_;
  std::set<AnswerId> sources_ GUARDED_BY(mutex_);
  BackgroundJobs jobs_;  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
