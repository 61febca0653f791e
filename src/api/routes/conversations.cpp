// Stored conversations, and which one is on the wall.
#include "api/json/library_json.h"
#include "api/route.h"
#include "conversation/answer_json.h"
#include "roleplay/exchange.h"
#include "room/handout.h"

namespace seeit {
namespace {

// The one on the wall is taken from memory, since it may hold what could not be saved.
Conversation conversation_in(const Call& call) {
  const bool is_open = call.ids.empty() || call.app.session.id() == call.id();
  return is_open ? call.app.session.conversation() : call.app.conversations.outline(call.id());
}

ApiReply list(const Call& call) {
  const auto search = field<std::string>(call.body, "search", "");
  return reply(to_json(call.app.conversations.list(search, call.app.files.names())));
}

ApiReply outline(const Call& call) {
  return JsonReply{.text = conversation_outline(call.app.conversations.outline(call.id()))};
}

ApiReply stored_answer(const Call& call) {
  return reply(to_json(call.app.conversations.answer(call.id(), call.ids.at(1))));
}

ApiReply export_json(const Call& call) {
  const Conversation conversation = conversation_in(call);
  if (conversation.title.empty()) throw Error("This conversation is empty.");
  return FileReply{"application/json",
                   export_conversation(conversation, call.app.conversations, call.app.files),
                   "conversation.json"};
}

ApiReply export_handout(const Call& call) {
  const Conversation conversation = conversation_in(call);
  const HandoutPlan plan{.last = optional_field<AnswerId>(call.body, "answer"),
                         .alone = field(call.body, "alone", false),
                         .also = field<std::vector<AnswerId>>(call.body, "also", {})};
  const WholeAnswer whole = call.app.conversations.reader(conversation.id);
  return FileReply{"text/html; charset=utf-8",
                   write_handout(conversation, whole, plan, call.app.files.names()), "conversation.html"};
}

ApiReply export_sillytavern(const Call& call) {
  const auto last = optional_field<AnswerId>(call.body, "answer");
  return FileReply{"application/jsonl",
                   export_chat(conversation_in(call), last, call.app.conversations, call.app.files),
                   "chat.jsonl"};
}

ApiReply import_json(const Call& call) {
  const ListedFile file =
      import_conversation(call.request.body, "The file", call.app.conversations, call.app.files);
  call.app.setups.look_for_files();
  return reply({{"id", *file.row.conversation}}, 201);
}

void clear(const Call& call) {
  call.model();
  call.app.stop_background_work();
  call.app.setups.start_new_chat();
}

ApiReply open(const Call& call) {
  Session& session = call.app.session;
  call.model();
  if (session.id() != call.id()) call.app.stop_background_work();
  call.app.setups.open(call.id());
  if (const auto hit = optional_field<AnswerId>(call.body, "answer")) session.show(*hit, /*onward=*/true);
  const std::optional<Answer> shown = session.shown();
  return reply({{"newest", or_null(session.newest())}, {"shown", shown ? Json(shown->id) : Json()}});
}

ApiReply show(const Call& call) {
  return reply({{"shown", call.app.session.show(field<AnswerId>(call.body, "answer"),
                                                field(call.body, "onward", false))}});
}

void rename(const Call& call) {
  call.app.session.retitle(call.id(), field<std::string>(call.body, "title"));
}

void remove(const Call& call) {
  if (call.app.session.id() == call.id()) clear(call);
  call.app.conversations.remove(call.id());
}

void save_again(const Call& call) {
  call.app.session.save();
}

}  // namespace

std::vector<Route> conversation_routes() {
  using enum Route::Kind;
  return {
      {"POST", "/api/clear", done<clear>},
      {"POST", "/api/show", show},
      {"POST", "/api/save", done<save_again>},
      {"GET", "/api/export", export_json, kSlow},
      {"GET", "/api/conversations", list},
      {"POST", "/api/conversations/search", list, kSlow},
      {"POST", "/api/conversations/import", import_json, kFile},
      {"GET", "/api/conversations/{id}", outline},
      {"GET", "/api/conversations/{id}/answers/{id}", stored_answer},
      {"GET", "/api/conversations/{id}/export", export_json, kSlow},
      {"POST", "/api/conversations/{id}/handout", export_handout, kSlow},
      {"POST", "/api/conversations/{id}/sillytavern", export_sillytavern, kSlow},
      {"POST", "/api/conversations/{id}/open", open},
      {"POST", "/api/conversations/{id}/rename", done<rename>},
      {"POST", "/api/conversations/{id}/delete", done<remove>},
  };
}

}  // namespace seeit
