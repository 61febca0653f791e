#include "cli/commands.h"
#include "cli/terminal.h"
#include "system/process.h"

namespace seeit::cli {
namespace {

#ifdef __APPLE__
constexpr const char* kLinkOpener = "open";
#else
constexpr const char* kLinkOpener = "xdg-open";
#endif

}  // namespace

void serve(const ServeOptions& options) {
  ModelRegistry registry = registry_for(options.model);
  Service service(options.service, registry, source_for(options.model, registry), terminal_progress(),
                  print_error);
  ModelLoader& loader = service.loader();
  options.no_model ? loader.go_without() : loader.start();
  // Not sooner, so that Ctrl-C cuts a slow load short, and not later, since the link's reader may stop us.
  service.stop_on_signals();

  const Gate& gate = service.gate();
  if (options.json) {
    fmt::print("{}\n", dump({{"link", gate.link()},
                             {"port", service.port()},
                             {"room", or_null(gate.room_link())},
                             {"client", {{"url", gate.client_url()}, {"key", service.client_key()}}}}));
  } else {
    fmt::print("The wall is at {}\n", gate.link());
    if (const auto room = gate.room_link()) fmt::print("The room is at {}\n", *room);
  }
  std::fflush(stdout);
  // If no browser opens, the link is on the screen anyway.
  if (!options.no_open) try_to_start({kLinkOpener, gate.link()});
  service.run();
  if (!service.close()) throw Error("The last answers were lost.");
}

}  // namespace seeit::cli
