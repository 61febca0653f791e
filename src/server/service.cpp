#include "server/service.h"

#include "server/api_over_http.h"
#include "server/openai/endpoint.h"
#include "server/page_files.h"
#include "server/routes/native_routes.h"
#include "support/crypto.h"
#include "system/network.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxBodyBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxViewerBodyBytes = std::size_t{16} << 10;
// So that a usual prompt with a mistyped key is told about the key.
constexpr std::size_t kMaxKeylessBodyBytes = std::size_t{128} << 10;

// Nothing loads from elsewhere, and nothing inline runs, whatever a model writes.
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

std::string new_client_key() {
  constexpr std::size_t kKeyBytes = 20;
  return "seeit-" + random_hex(kKeyBytes);
}

bool is_for_viewers(const std::string& path) {
  return path == "/room/" || path.starts_with("/assets/") || path.starts_with("/site/") ||
         path.starts_with("/api/audience/");
}

// Behind a proxy, only the proxy needs to reach us.
Reach reach_for(const ServiceOptions& options) {
  if (!options.public_url) return {.on_the_network = options.share};
  const Url url = parse_url(*options.public_url);
  if (!url.path.empty())
    throw Error("--public-url takes no path: the wall needs a host name or a port of its own.");
  return {.public_url = url};
}

}  // namespace

Service::Service(const ServiceOptions& options, ModelRegistry& registry, ModelSource first, Progress terminal,
                 const std::function<void(const std::string&)>& on_failure)
    : reach_(reach_for(options)),
      server_(options.port, reach_.on_the_network),
      room_(events_, database_path(), options.share, [this] { server_.wake_crowd(); }),
      app_(database_path(), events_, {.watcher = &room_, .on_rescue = on_failure}),
      client_key_(database_path(), "client key", new_client_key),
      loader_(std::move(first), registry,
              {.use_engine = std::bind_front(&App::use_engine, &app_),
               .on_status = [this](const ModelStatus& status) { app_.set_status(status); },
               .warning = [this] { return app_.conversations.warning(); },
               .terminal = std::move(terminal),
               .on_failure = on_failure}),
      models_(registry, loader_),
      monitor_([this]() -> std::shared_ptr<const Engine> {
        const std::shared_ptr<LoadedModel> model = app_.model_if_any();
        return model ? model->engine : nullptr;
      }),
      router_(app_, native_routes()) {
  app_.use_host(models_);
}

std::vector<Route> Service::native_routes() {
  std::vector<Route> routes = monitor_routes(monitor_);
  std::ranges::move(client_routes(gate_, client_key_), std::back_inserter(routes));
  std::ranges::move(room_routes(room_, classroom_, gate_), std::back_inserter(routes));
  return routes;
}

void Service::run() {
  server_.run([this](const http::Request& request) { return respond(request); },
              [this](const http::Request& head) { return allowance_for(head); });
}

// The conversation is saved first, since giving up a download or a load can take a while.
bool Service::close() {
  app_.jobs.close();
  const bool kept = app_.session.close();
  loader_.close();
  return kept;
}

http::Allowance Service::allowance_for(const http::Request& head) const {
  using enum Caller::Role;
  const Caller::Role role = gate_.identify(head).role;
  const bool trusted = role == kPresenter || role == kClient;
  if (openai::is_for_clients(head.path)) return {trusted ? kMaxBodyBytes : kMaxKeylessBodyBytes, trusted};
  if (role != kPresenter) return {kMaxViewerBodyBytes, trusted};
  return {router_.takes_file(head.method, head.path) ? kMaxTextFileBytes : kMaxBodyBytes, trusted};
}

http::Response Service::route(const http::Request& request) {
  using enum Caller::Role;
  const Caller caller = gate_.identify(request);
  if (caller.response) return *caller.response;
  if (request.path == "/health" && request.method == "GET") return health_.report();
  if (openai::is_for_clients(request.path)) {
    if (caller.role == kClient || caller.role == kPresenter) return openai::respond(app_, request);
    return refuse(request, 401,
                  "That is not the wall's API key. Click the model's name on the wall to find it.");
  }
  if (caller.role == kClient)
    return refuse(request, 403, "A client's key opens only /v1/, /completion, /tokenize and /props.");
  if (caller.role == kStranger) {
    return refuse(
        request, 401,
        is_for_viewers(request.path) && room_.is_shared()
            ? "This link does not open the room any more. Scan the code on the wall again."
            : "The wall needs its secret. Open the link that seeit printed: it is new at each launch.");
  }
  if (caller.role == kViewer && !is_for_viewers(request.path))
    return refuse(request, 403, "A viewer's link opens only the room, at /room/.");
  if (caller.role == kViewer && request.method == "POST" && !viewer_posts_.allows(caller.id)) {
    return refuse(request, 429,
                  fmt::format("A phone may send {} votes or questions a second. Wait a moment.",
                              viewer_posts_.per_second()));
  }
  if (request.path.starts_with("/site/")) return classroom_.respond(request, caller.id);
  if (!request.path.starts_with("/api/")) return page_file(request);
  return http_response(router_.respond(api_request(request, caller.id)));
}

http::Response Service::respond(const http::Request& request) {
  http::Response response;
  try {
    response = route(request);
  } catch (const std::exception& failure) {
    response = http_response(refusal_for(failure));
  }
  if (openai::is_for_clients(request.path)) openai::reshape_error(response);
  response.headers.insert({{"Content-Security-Policy", kContentPolicy},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"Referrer-Policy", "same-origin"},
                           {"X-Content-Type-Options", "nosniff"},
                           {"X-Accel-Buffering", "no"},
                           {"Cache-Control", "no-store"}});
  return response;
}

}  // namespace seeit
