// Counting the book, and the whiteboard.
#include "api/asking_fields.h"
#include "api/json/book_json.h"

namespace seeit {
namespace {

ApiReply describe_parts(const Call& /*call*/) {
  return reply(describe_setup());
}

ApiReply count(const Call& call) {
  const AskingFields fields(call);
  const Fit fit = call.asker().count(fields.asking(""), fields.dials({}).max_tokens);
  const BookDetail detail{.dropped_messages = field(call.body, "with_dropped", false),
                          .tokens = field(call.body, "with_tokens", false)};
  return reply(to_json(describe_book(fit, detail, call.asker().counter())));
}

ApiReply count_sent(const Call& call) {
  const Fit fit = call.asker().count_sent(call.id());
  return reply(to_json(
      describe_book(fit, {.tokens = field(call.body, "with_tokens", false)}, call.asker().counter())));
}

void take_notes(const Call& call) {
  NoteTaker& notes = call.asker().notes();
  const Sent sent = call.app.session.sent(call.id());
  notes.take_notes(sent.answer, sent.epoch);
}

ApiReply add_note(const Call& call) {
  return reply({{"id", call.app.session.add_note(field<std::string>(call.body, "text"))}}, 201);
}

void change_note(const Call& call) {
  call.app.session.change_note(call.id(), {.text = optional_field<std::string>(call.body, "text"),
                                           .pinned = optional_field<bool>(call.body, "pinned"),
                                           .off = optional_field<bool>(call.body, "off")});
}

void remove_note(const Call& call) {
  call.app.session.remove_note(call.id());
}

}  // namespace

std::vector<Route> book_routes() {
  using enum Route::Kind;
  return {
      {"GET", "/api/book", describe_parts},
      {"POST", "/api/book", count, kSlow},
      {"POST", "/api/answers/{id}/book", count_sent, kSlow},
      {"POST", "/api/answers/{id}/notes", done<take_notes>},
      {"POST", "/api/notes", add_note},
      {"POST", "/api/notes/{id}", done<change_note>},
      {"POST", "/api/notes/{id}/delete", done<remove_note>},
  };
}

}  // namespace seeit
