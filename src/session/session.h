#pragma once

#include <map>
#include <memory>

#include "book/book.h"
#include "conversation/activity.h"
#include "session/client_trail.h"
#include "session/events.h"
#include "session/open_conversation.h"
#include "session/watcher.h"
#include "support/job.h"
#include "support/task_queue.h"

namespace seeit {

// Counts the conversations that have been open. Two of them may have answers with the same id, so work that
// was prepared without the lock names the epoch that it is for.
using Epoch = int;

// The chat down to some answer, from which the next book is made.
struct ChatSoFar {
  std::vector<Message> history;
  std::vector<Note> notes;
  bool finished = true;  // No answer in it is still being written.
  Epoch epoch = 0;
};

// A stretch of an answer's tokens. In a branch, the first ones were written by another answer.
struct Stretch {
  AnswerId writer = 0;
  Dials dials;
};

// An answer with all that went into it.
struct Sent {
  Answer answer;
  Book book;
  std::map<int, Stretch> stretches;  // By the position of their first token.
  Epoch epoch = 0;

  const Stretch& stretch_at(int position) const { return std::prev(stretches.upper_bound(position))->second; }
};

// How an answer gets written. The session calls each of these with its lock held.
struct Writing {
  std::function<std::shared_ptr<Control>(Listener)> start;
  Pace pace;
  std::function<void(const Token&)> on_token = [](const Token&) {};
  std::function<void(const Ending&)> on_end = [](const Ending&) {};
  // Unlike on_end, this is left out if the session itself cut the answer short.
  std::function<void(const Answer&, Epoch)> on_finished = [](const Answer&, Epoch) {};
};

struct NoteChange {
  std::optional<std::string> text;  // Whoever writes the text vouches for it, which lifts a flag.
  std::optional<bool> pinned;
  std::optional<bool> off;
};

struct SessionOptions {
  MainLoop* loop = nullptr;
  SessionWatcher* watcher = nullptr;
  // Hears what became of a conversation that could not be saved.
  std::function<void(const std::string&)> on_rescue = [](const std::string&) {};
};

// The open conversation, with everything that can happen to it. It needs no model: Asker and NoteTaker bring
// one. Any thread may call it, and the model's thread never waits in it for the disk.
class Session {
 public:
  static constexpr std::size_t kMaxNoteBytes = 1000;

  Session(const ConversationStore& store, EventLog& log, SessionOptions options);

  SessionEvents& events() { return events_; }
  Activity& activity() { return activity_; }

  // session.cpp: which conversation is open, and which path through it is shown.

  // Both end every answer and forget all events. The conversation that was open stays in the store.
  void clear();
  // False if it was open already.
  bool open(ConversationId id);
  // Puts the user's own conversation away for a client's, unless that would lose something.
  bool make_way_for_client();
  void retitle(ConversationId id, const std::string& title);
  // Showing an answer of an experiment keeps it. With `onward`, the chat is shown to its end from there.
  AnswerId show(AnswerId id, bool onward);
  // Turns only the watcher to an answer.
  void point_out(AnswerId id);
  void keep_setup(const ChatSetup& setup);

  // session_reading.cpp: copies of what it holds.

  std::optional<ConversationId> id() const;
  Epoch epoch() const;
  Conversation conversation() const;
  std::optional<ChatSetup> stored_setup() const;
  std::optional<AnswerId> newest() const;
  std::optional<Answer> shown();
  Answer answer(AnswerId id);
  Sent sent(AnswerId id);
  Sent sent_to_writer_of(AnswerId id, int position);
  ChatSoFar chat_to(std::optional<AnswerId> last);
  std::vector<Note> notes_to(std::optional<AnswerId> last) const;
  ClientTrail follow_client(const Answer& request, Epoch& epoch);
  // The last `most` answers down to `last`, each with the other versions of it.
  std::vector<SaidAnswer> said_down_to(AnswerId last, std::size_t most) const;
  // Unset once the answer has ended and everyone has been told.
  std::optional<Pace> pace_of(AnswerId id) const;

  // session_answers.cpp: answers that are being written.

  // With `after_shown`, it is refused if the chat no longer ends where it did, as after a double click.
  AnswerId add(Answer answer, Epoch epoch, Writing writing,
               std::optional<std::optional<AnswerId>> after_shown = std::nullopt);
  void resume(const Sent& as_read, const Request& request, Writing writing);
  // These three do nothing to an answer that has just ended.
  void stop(AnswerId id);
  void set_pace(AnswerId id, Pace pace);
  void step(AnswerId id);
  void stop_if_writing(AnswerId id);
  Job::Wait until_ended(AnswerId id);
  // Ends every answer as it stands, without waiting for the engine. `why` is a sentence for the user.
  void interrupt(const std::string& why);

  // session_notes.cpp: the whiteboard.

  NoteId add_note(const std::string& text);
  void change_note(NoteId id, const NoteChange& change);
  void remove_note(NoteId id);
  // The notes replace those taken on this answer before, unless the user has changed them.
  void finish_trip(AnswerId source, Epoch epoch, const NoteTrip& trip, std::vector<Note> notes);

  // session_saving.cpp

  // Tries now, and tells the page if it fails.
  void save();
  // For the end of the program. False if something could be neither saved nor rescued.
  bool close();

 private:
  struct Run {
    Writing writing;
    std::shared_ptr<Control> control;
    std::uint64_t number = 0;  // Tells this run of the answer from an earlier one that ends late.
  };
  // How long an attempt waits for another program to let go of the database.
  enum class Patience : std::uint8_t { kBrief, kFull };

  void replace(std::unique_ptr<OpenConversation> next, const char* why) REQUIRES(saving_);
  std::unique_ptr<OpenConversation> swap_in(std::unique_ptr<OpenConversation> next) REQUIRES(mutex_);
  void set_shown(AnswerId id) REQUIRES(mutex_);
  void tell_watcher(AnswerId id) REQUIRES(mutex_);
  Sent read_sent(AnswerId id) REQUIRES(mutex_);

  void make_room() REQUIRES(mutex_);
  void start(AnswerId id, Writing writing) REQUIRES(mutex_);
  Run* live_run(AnswerId id) REQUIRES(mutex_);
  Run* run_numbered(AnswerId id, std::uint64_t number) REQUIRES(mutex_);
  void hear_token(AnswerId id, std::uint64_t number, Token token, const Timing& timing);
  void end(AnswerId id, Ending ending) REQUIRES(mutex_);
  void announce_end(AnswerId id, bool finished = true) REQUIRES(mutex_);
  void end_all(Stop stop, const std::string& why) REQUIRES(mutex_);

  Note note_at(NoteId id) const REQUIRES(mutex_);
  void put_note(const Note& note) REQUIRES(mutex_);
  void erase_note(NoteId id) REQUIRES(mutex_);

  void save_after(Clock::duration delay) REQUIRES(mutex_);
  void save_for_request();
  void write_unsaved(Patience patience) REQUIRES(saving_);
  void report(const WriteResult& result, Patience patience, bool is_new) REQUIRES(mutex_);
  bool save_or_rescue(OpenConversation& leaving) REQUIRES(saving_);

  const ConversationStore& store_;
  SessionOptions options_;
  SessionEvents events_;
  Activity activity_;
  Signal answer_ended_;

  Mutex saving_;  // It is held while the disk is written, and is taken before `mutex_`.
  ConversationWriter writer_ GUARDED_BY(saving_){store_};

  mutable Mutex mutex_;
  std::unique_ptr<OpenConversation> open_ GUARDED_BY(mutex_);
  Epoch epoch_ GUARDED_BY(mutex_) = 0;
  AnswerId last_answer_ GUARDED_BY(mutex_) = 0;
  NoteId last_note_ GUARDED_BY(mutex_) = 0;
  std::map<AnswerId, Run> runs_ GUARDED_BY(mutex_);
  std::uint64_t last_run_ GUARDED_BY(mutex_) = 0;
  std::size_t tokens_in_log_ GUARDED_BY(mutex_) = 0;
  std::size_t question_bytes_in_log_ GUARDED_BY(mutex_) = 0;
  Clock::time_point save_due_ GUARDED_BY(mutex_) = Clock::time_point::max();
  std::optional<Clock::time_point> failing_since_ GUARDED_BY(mutex_);
  std::optional<std::string> problem_ GUARDED_BY(mutex_);

  TaskQueue saver_{options_.loop};  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
