// Stored conversations. Only putting one on the wall needs a model.
#include "conversation/answer_json.h"
#include "server/routes/route.h"
#include "wall/handout.h"

namespace seeit {
namespace {

const Library& library_in(const Call& call) {
  return call.api.desk.library;
}

// The one on the wall, which may hold what could not be saved.
Conversation on_the_desk(const Call& call) {
  const std::scoped_lock lock(call.api.desk.mutex);
  return call.api.desk.conversation;
}

bool is_open(const Call& call) {
  const std::scoped_lock lock(call.api.desk.mutex);
  return call.api.desk.conversation.id == call.id();
}

Conversation conversation_in(const Call& call) {
  return call.ids.empty() || is_open(call) ? on_the_desk(call) : library_in(call).outline(call.id());
}

http::Response list(const Call& call) {
  return reply({{"conversations", library_in(call).list(field<std::string>(call.body, "search", ""))}});
}

http::Response stored_answer(const Call& call) {
  return reply(to_json(library_in(call).answer(call.id(), call.ids.at(1))));
}

http::Response download(std::string body, const char* type, const char* name) {
  return {.content_type = type,
          .body = std::move(body),
          .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}\"", name)}}};
}

http::Response export_json(const Call& call) {
  const Conversation conversation = conversation_in(call);
  if (conversation.title.empty()) throw Error("This conversation is empty.");
  return download(write_conversation_file(conversation, library_in(call).reader(conversation.id)),
                  "application/json", "conversation.json");
}

http::Response export_handout(const Call& call) {
  const Conversation conversation = conversation_in(call);
  const HandoutPlan plan{.last = optional_field<AnswerId>(call.body, "answer"),
                         .alone = field(call.body, "alone", false)};
  return download(write_handout(conversation, library_in(call).reader(conversation.id), plan),
                  "text/html; charset=utf-8", "conversation.html");
}

http::Response export_chat(const Call& call) {
  return download(
      call.api.collection.export_chat(conversation_in(call), optional_field<AnswerId>(call.body, "answer")),
      "application/jsonl", "chat.jsonl");
}

http::Response import_json(const Call& call) {
  const Conversation conversation =
      read_conversation_file(parse_json(call.request.body, "The file"), "The file");
  return reply({{"id", library_in(call).add(conversation)}}, 201);
}

void stop_experiments(const Call& call) {
  call.loaded().tally.stop();
  call.loaded().probe.stop();
}

void clear(const Call& call) {
  stop_experiments(call);
  call.wall().clear();
}

http::Response open(const Call& call) {
  stop_experiments(call);
  call.wall().open(call.id());
  const std::scoped_lock lock(call.api.desk.mutex);
  return reply({{"newest", or_null(call.api.desk.conversation.newest())}});
}

void rename(const Call& call) {
  const auto title = field<std::string>(call.body, "title");
  library_in(call).rename(call.id(), title);
  Desk& desk = call.api.desk;
  const std::scoped_lock lock(desk.mutex);
  if (desk.conversation.id != call.id()) return;
  desk.conversation.title = title;
  desk.publish_storage();
}

void remove(const Call& call) {
  if (is_open(call)) clear(call);
  library_in(call).remove(call.id());
}

void save_again(const Call& call) {
  const std::scoped_lock lock(call.api.desk.mutex);
  call.api.desk.save();
}

}  // namespace

std::vector<Route> library_routes() {
  return {
      {"POST", "/api/clear", done<clear>},
      {"POST", "/api/save", done<save_again>},
      {"GET", "/api/export", export_json, {}, true},
      {"GET", "/api/conversations", list},
      {"POST", "/api/conversations/search", list, {"search"}, true},
      {"POST", "/api/conversations/import", import_json, {}, true, true},
      {"GET", "/api/conversations/{id}",
       [](const Call& call) {
         return http::Response{.body = conversation_outline(library_in(call).outline(call.id()))};
       }},
      {"GET", "/api/conversations/{id}/answers/{id}", stored_answer},
      {"GET", "/api/conversations/{id}/export", export_json, {}, true},
      {"POST", "/api/conversations/{id}/handout", export_handout, {"answer", "alone"}, true},
      {"POST", "/api/conversations/{id}/sillytavern", export_chat, {"answer"}, true},
      {"POST", "/api/conversations/{id}/open", open},
      {"POST", "/api/conversations/{id}/rename", done<rename>, {"title"}},
      {"POST", "/api/conversations/{id}/delete", done<remove>},
  };
}

}  // namespace seeit
