#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "book/asking.h"
#include "book/moment.h"
#include "book/play/script.h"
#include "wall/desk.h"
#include "wall/whiteboard.h"

namespace seeit {

// What goes into a book, besides the chat so far and its notes.
struct Asking {
  Question question;
  std::optional<AnswerId> parent;
  Setup setup;
  Cast cast;  // The files that its `play` names.
};

// Hears an answer on behalf of a client, before the page does. It is called with the desk's mutex held.
struct Follower {
  int guesses = 0;
  std::function<void(const Token&)> on_token = [](const Token&) {};
  std::function<void(const Ending&)> on_end = [](const Ending&) {};
};

// How to write an answer.
struct Settings {
  Dials dials;
  std::optional<std::int64_t> seed;
  std::optional<Leash> leash;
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

// Puts a model to work on the open conversation: it starts answers, steers them, and publishes all that
// happens to them. Any thread may call it.
class Wall {
 public:
  Wall(Engine& engine, Desk& desk) : engine_(engine), desk_(desk), whiteboard_(desk, engine) {}
  // Returns once every answer has ended, since they call back here.
  ~Wall();

  Engine& engine() const { return engine_; }
  const TokenCounter& counter() const { return counter_; }

  // The book that asking would send, counted against any context.
  Fit count(const Asking& asking, int max_tokens) const;
  // The book that an answer was sent.
  Fit count_sent(AnswerId id) const;
  // With a `typed` text, that is the whole answer, and the model only scores it.
  AnswerId ask(const Asking& asking, const Settings& settings, const std::string& typed = "");
  // Gives its id and the length of its prompt. The user's own conversation makes way, unless that would lose
  // something.
  std::pair<AnswerId, int> ask_for_client(const Book& book, const Settings& settings, Json origin,
                                          const Follower& follower);
  // The same book, dials and seed once more, whatever has happened to the whiteboard since.
  AnswerId repeat(AnswerId id, Pace pace);
  AnswerId branch(const Branch& branch, const Settings& settings);
  // Lets an answer that was cut short go on, with its own dials and seed.
  void resume(AnswerId id, Pace pace);

  // These do nothing to an answer that has just ended.
  void stop(AnswerId id);
  void stop_if_writing(AnswerId id);  // Its conversation may have gone.
  void set_pace(AnswerId id, Pace pace);
  void step(AnswerId id);

  // Both stop every answer and forget all events. The conversation that was open stays in the library.
  void clear();
  void open(ConversationId id);

  // Stops every answer and starts no more, so that another model can take over.
  void close();

  template <class Use>
  auto with_whiteboard(Use use) {
    const std::scoped_lock lock(desk_.mutex);
    return use(whiteboard_);
  }

  Answer answer(AnswerId id) const;
  // For one that is paused or cut short: the position of its next token, and the best guesses for that.
  std::pair<int, std::vector<Guess>> guesses_next(AnswerId id);
  Moment moment(AnswerId id, int position) const;

  // An answer as the loaded model is to read it again.
  struct Rereading {
    Answer answer;  // With no tokens if another model wrote it, and then with this model's prompt.
    std::string text;
    std::string writer;
    std::map<int, Dials> dials;  // By the position from which they held.
  };
  // An imported answer has no book of its own, and gets `book`.
  Rereading reread(AnswerId id, Asking book) const;
  std::vector<std::pair<AnswerId, std::string>> said_down_to(AnswerId last, std::size_t most) const;

 private:
  struct Writing {
    std::shared_ptr<Control> control;
    Pace pace;
    Follower follower;
  };
  // What a book is made from, copied so that making it keeps no answer waiting.
  struct Makings {
    Book book;
    std::vector<Note> notes;
    int turn = 0;
  };

  Makings makings(const Asking& asking) const;
  Answer again_from(const Answer& trunk, const Book& book, const Dials& dials) const;
  void require_own_model(const Answer& answer) const;
  void type_into(Request& request, const std::string& text, bool ends) const;
  AnswerId add(Answer answer, Request request, int turn, const Follower& follower = {});
  void start(AnswerId id, Request request, const Follower& follower = {});
  void end(Answer& answer, Ending ending);
  void stop_all(Stop why);
  void publish_pace(AnswerId id, Pace pace);
  Writing* writing(AnswerId id);

  Engine& engine_;
  Desk& desk_;
  TokenCounter counter_{text_of(engine_)};
  std::map<AnswerId, Writing> writing_;
  int running_ = 0;  // With those that were given up, and have yet to end.
  bool closing_ = false;
  std::condition_variable ended_;
  Whiteboard whiteboard_;
};

}  // namespace seeit
