#pragma once

#include <map>
#include <optional>

#include "conversation/event_log.h"
#include "conversation/public_answer.h"
#include "session/watcher.h"

namespace seeit {

// All that a phone may know of an answer. A field that is not listed here cannot reach one.
struct PhoneAnswer {
  AnswerId id = 0;
  std::optional<AnswerId> parent;
  std::optional<Aside> aside;
  PublicWords words;
  std::vector<std::shared_ptr<const Token>> tokens;
  bool ended = false;
  Json settings;      // The dials and the seed, which go only into "Try it yourself".
  std::string edits;  // Their summary, or nothing for the plain model.
};

// Sends the room's phones the chat on the wall, with its guesses, through a log of their own.
class Broadcast {
 public:
  explicit Broadcast(EventLog& log) : log_(log) { log_.clear(""); }

  // Turns the phones to an answer, and first sends what they lack of the chat before it.
  void show(AnswerId id, const SessionWatcher::Reader& read);
  // Sends what is new in an answer that the phones already have.
  void follow(const Answer& answer);
  // Shows a lesson's words, or none if they are empty, and names the answers that the step compares.
  void say(std::string words, bool markdown, const std::vector<AnswerId>& compared);
  void set_blank(bool blank);
  bool is_blank() const { return blank_; }
  // It is null while the wall is empty or blank.
  const PhoneAnswer* shown() const { return shown_ && !blank_ ? &answers_.at(*shown_) : nullptr; }
  void reset();

 private:
  void add(const Answer& answer);
  void send(const PhoneAnswer& answer);
  void send_all_again();
  void publish(std::string_view type, Json body);

  EventLog& log_;
  std::map<AnswerId, PhoneAnswer> answers_;
  std::optional<AnswerId> shown_;
  Json words_;
  bool blank_ = false;
};

}  // namespace seeit
