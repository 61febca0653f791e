#include "server/service.h"

#include "system/network.h"

#include "server/site.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxBodyBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxViewerBodyBytes = std::size_t{16} << 10;
// So that a usual prompt with a mistyped key is told about the key.
constexpr std::size_t kMaxKeylessBodyBytes = std::size_t{128} << 10;

// Behind a proxy, only the proxy needs to reach us.
Reach reach_for(const ServiceOptions& options) {
  if (!options.public_url) return {.on_the_network = options.share};
  const Url url = parse_url(*options.public_url);
  if (!url.path.empty())
    throw Error("--public-url takes no path: the wall needs a host name or a port of its own.");
  return {.public_url = url};
}

}  // namespace

Service::Service(const ServiceOptions& options, Shelf& shelf, ModelSource first, Progress terminal,
                 std::function<void(const std::string&)> on_failure)
    : reach_(reach_for(options)),
      server_(options.port, reach_.on_the_network),
      room_(desk_, options.share, [this] { server_.wake_crowd(); }),
      loader_(std::move(first), shelf, desk_, std::move(terminal), std::move(on_failure)),
      monitor_([this] {
        const std::shared_ptr<Loaded> loaded = loader_.current();
        return std::shared_ptr<const Engine>(loaded, loaded ? loaded->engine.get() : nullptr);
      }),
      api_{.gate = gate_,
           .client_key = client_key_,
           .loader = loader_,
           .shelf = shelf,
           .desk = desk_,
           .room = room_,
           .monitor = monitor_} {}

void Service::run() {
  server_.run([this](const http::Request& request) { return respond(api_, request); },
              [this](const http::Request& head) {
                using enum Caller::Role;
                const Caller::Role role = gate_.identify(head).role;
                if (head.path.starts_with("/v1/"))
                  return role == kClient || role == kPresenter ? kMaxBodyBytes : kMaxKeylessBodyBytes;
                if (role != kPresenter) return kMaxViewerBodyBytes;
                return takes_file(head) ? kMaxTextFileBytes : kMaxBodyBytes;
              });
}

}  // namespace seeit
