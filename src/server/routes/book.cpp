// Counting the book, the whiteboard, and the recall probe.
#include "api/json/book_json.h"
#include "server/routes/route.h"

namespace seeit {
namespace {

http::Response count(const Call& call) {
  const Wall& wall = call.wall();
  const Fit fit =
      wall.count(call.asking(field<std::string>(call.body, "question", "")), call.dials_or({}).max_tokens);
  const BookDetail detail{.dropped_messages = field(call.body, "with_dropped", false),
                          .tokens = field(call.body, "with_tokens", false)};
  return reply(to_json(describe_book(fit, detail, wall.counter())));
}

http::Response count_sent(const Call& call) {
  return reply(
      to_json(describe_book(call.wall().count_sent(call.id()),
                            {.tokens = field(call.body, "with_tokens", false)}, call.wall().counter())));
}

void take_notes(const Call& call) {
  call.wall().with_whiteboard([&](Whiteboard& board) { board.take_notes(call.id()); });
}

http::Response add_note(const Call& call) {
  const auto text = field<std::string>(call.body, "text");
  return reply({{"id", call.wall().with_whiteboard([&](Whiteboard& board) { return board.add(text); })}},
               201);
}

void change_note(const Call& call) {
  const NoteChange change{.text = optional_field<std::string>(call.body, "text"),
                          .pinned = optional_field<bool>(call.body, "pinned"),
                          .off = optional_field<bool>(call.body, "off")};
  call.wall().with_whiteboard([&](Whiteboard& board) { board.change(call.id(), change); });
}

void remove_note(const Call& call) {
  call.wall().with_whiteboard([&](Whiteboard& board) { board.remove(call.id()); });
}

http::Response start_probe(const Call& call) {
  const ProbePlan usual;
  const int longest = std::min(usual.longest, call.wall().engine().info().context);
  const ProbePlan plan{.fact = field(call.body, "fact", usual.fact),
                       .longest = field(call.body, "longest", longest)};
  return reply({{"probe", call.loaded().probe.start(plan)}}, 201);
}

void stop_probe(const Call& call) {
  call.loaded().probe.stop();
}

}  // namespace

std::vector<Route> book_routes() {
  return {
      {"GET", "/api/book", [](const Call&) { return reply(describe_setup()); }},
      {"POST",
       "/api/book",
       count,
       {"question", "parent", "system", "thinking", "raw", "book", "dials", "with_dropped", "with_tokens"},
       true},
      {"POST", "/api/answers/{id}/book", count_sent, {"with_tokens"}, true},
      {"POST", "/api/answers/{id}/notes", done<take_notes>},
      {"POST", "/api/notes", add_note, {"text"}},
      {"POST", "/api/notes/{id}", done<change_note>, {"text", "pinned", "off"}},
      {"POST", "/api/notes/{id}/delete", done<remove_note>},
      {"POST", "/api/probe", start_probe, {"fact", "longest"}},
      {"POST", "/api/probe/stop", done<stop_probe>},
  };
}

}  // namespace seeit
