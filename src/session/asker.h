#pragma once

#include <atomic>

#include "book/moment.h"
#include "book/play/script.h"
#include "book/window.h"
#include "session/note_taker.h"

namespace seeit {

// What goes into a book, besides the chat so far and its notes.
struct Asking {
  Question question;
  std::optional<AnswerId> parent;
  Setup setup;
  Cast cast;  // The files that the set-up's `play` names.

  std::optional<AnswerId> retries;                     // The answer in whose place it is asked.
  std::optional<std::optional<AnswerId>> after_shown;  // Where the chat ended, if it is to go on from there.
};

// How to write an answer.
struct Settings {
  Dials dials;
  std::optional<std::int64_t> seed;
  std::optional<Leash> leash;
  Pace pace;
  std::optional<Aside> aside;  // A branch or a repeat that has none takes that of its trunk.
  Edits edits;                 // A branch keeps its trunk's, since the two share tokens.
};

// Another way on from some position of an answer.
struct Branch {
  Fork from;
  TokenIds tokens;    // These come first, picked by hand.
  std::string text;   // This follows them, typed by hand.
  bool ends = false;  // The typed text is the whole rest of the answer, end token included.
  bool goes_on = true;

  // Token ids need the model that they came from. A branch with none only asks the question again.
  bool keeps_tokens() const { return from.position > 0 || !tokens.empty(); }
};

// Hears an answer on behalf of a client. The session's lock is held meanwhile.
struct ClientListener {
  int guesses = 0;
  Json passed_on;                  // Fields for a server that takes them unread.
  TokenIds prompt_ids;             // If there are any, they stand for the book's text exactly as they are.
  std::function<void()> make_way;  // Called once the request is known to fit, and without the session's lock.
  std::function<void(const Token&)> on_token;
  std::function<void(const Ending&)> on_end;
};

// Puts one model to work on a session: it turns questions, retries and branches into answers. The slow part,
// making the book, happens without the session's lock. Any thread may call it.
class Asker {
 public:
  Asker(Engine& engine, Session& session, MainLoop* loop)
      : engine_(engine), session_(session), notes_(engine, counter_, session, loop) {}

  const TokenCounter& counter() const { return counter_; }
  NoteTaker& notes() { return notes_; }

  // The book that asking would send, counted against any context.
  Fit count(const Asking& asking, int max_tokens) const;
  // The book that an answer was sent.
  Fit count_sent(AnswerId id) const;

  // With a `typed` text, that is the whole answer, and the model only scores it.
  AnswerId ask(const Asking& asking, const Settings& settings, const std::string& typed = "");
  // Gives the answer's id and the length of its prompt.
  std::pair<AnswerId, int> ask_for_client(const Book& book, const Settings& settings, ClientOrigin origin,
                                          const ClientListener& client);
  // The same book, dials and seed once more, whatever has happened to the whiteboard since.
  // Any `edits` take the place of the answer's own.
  AnswerId repeat(AnswerId id, Pace pace, const std::optional<Aside>& aside,
                  const std::optional<Edits>& edits = {});
  AnswerId branch(const Branch& branch, const Settings& settings);
  // Lets an answer that was cut short go on, with its own dials and seed.
  void resume(AnswerId id, Pace pace);
  // Ends every answer and starts no more, so that another model can take over.
  void retire();

  // An answer that was stored with no fingerprint may be from another model of the loaded one's name. This
  // throws unless the loaded model makes the same first guesses. Await it before running any answer again.
  Task<> confirm_writer(AnswerId id);
  Moment moment(AnswerId id, int position) const;
  // For an answer that is paused or cut short: the position of its next token, and the guesses for that.
  Task<std::pair<int, std::vector<Guess>>> guesses_next(AnswerId id);

 private:
  Answer again_from(const Sent& trunk, const Dials& dials, const std::optional<Aside>& aside) const;
  void type_into(Request& request, const std::string& text, bool ends) const;
  Writing writing_of(Request request);
  void require_own_model(const Answer& answer) const;

  Engine& engine_;
  Session& session_;
  TokenCounter counter_{text_of(engine_)};
  std::atomic<bool> retired_ = false;
  NoteTaker notes_;
};

}  // namespace seeit
