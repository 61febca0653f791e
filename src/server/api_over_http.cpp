#include "server/api_over_http.h"

namespace seeit {
namespace {

struct ToHttp {
  http::Response operator()(JsonReply& json) const {
    return {.status = json.status, .body = std::move(json.text)};
  }

  http::Response operator()(LaterReply& reply) const {
    return {.later = [take = std::move(reply.take)]() -> std::optional<http::Response> {
      std::optional<JsonReply> json = take();
      return json ? std::optional(ToHttp()(*json)) : std::nullopt;
    }};
  }

  http::Response operator()(FileReply& file) const {
    http::Response response{.content_type = file.type, .body = std::move(file.bytes)};
    if (file.save_as) {
      response.headers["Content-Disposition"] =
          file.save_as->empty() ? "attachment" : fmt::format("attachment; filename=\"{}\"", *file.save_as);
    }
    if (file.may_be_cached) response.headers["Cache-Control"] = "private, max-age=60";
    return response;
  }

  // A phone that has left must stop counting as a viewer at once, so a crowd's streams mind a hang-up.
  http::Response operator()(EventCursor& cursor) const {
    const bool in_a_crowd = cursor.in_a_crowd;
    auto next = [cursor = std::move(cursor)]() mutable -> std::optional<std::string> {
      const auto events = cursor.next();
      if (!events) return std::nullopt;
      std::string text;
      for (const auto& event : *events)
        text.append("id: ")
            .append(std::to_string(event->number))
            .append("\ndata: ")
            .append(event->json)
            .append("\n\n");
      return text;
    };
    return {.content_type = "text/event-stream",
            .body = "retry: 500\n\n",
            .next = std::move(next),
            .in_a_crowd = in_a_crowd,
            .minds_hang_up = in_a_crowd};
  }
};

}  // namespace

ApiRequest api_request(const http::Request& request, std::string caller) {
  ApiRequest call{
      .method = request.method, .path = request.path, .body = request.body, .caller = std::move(caller)};
  for (const char* name : {"after", "id", "name"})
    call.parameters[name] = http::percent_decoded(request.parameter(name));
  if (const std::string_view last = request.header("last-event-id"); !last.empty())
    call.parameters["after"] = last;
  return call;
}

http::Response http_response(ApiReply reply) {
  return std::visit(ToHttp(), reply);
}

}  // namespace seeit
