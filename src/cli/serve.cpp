#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "cli/commands.h"
#include "cli/terminal.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace seeit::cli {
namespace {

// If no browser opens, the link is on the screen anyway.
void open_in_browser(std::string link) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  // In a group of its own, so that Ctrl-C here does not close the user's browser.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::array<char*, 3> arguments = {opener.data(), link.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, opener.c_str(), &actions, &attributes, arguments.data(), environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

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
  if (!options.no_open) open_in_browser(gate.link());
  service.run();
  if (!service.close()) throw Error("The last answers were lost.");
}

}  // namespace seeit::cli
