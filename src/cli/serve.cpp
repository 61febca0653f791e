#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "server/http_server.h"
#include "server/site.h"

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
  http::Server server(options.port);
  const Gate gate(server.port());
  EventLog events([&] { server.wake_streams(); });
  const Library library(database_path());
  Desk desk(library, events);
  Loader loader([&](const Progress& progress) { return load_engine(options.model, progress); }, desk,
                terminal_progress(), print_error);
  Api api{.loader = loader, .desk = desk};
  options.no_model ? loader.wait() : loader.start();

  if (options.json) {
    fmt::print("{}\n", dump({{"link", gate.link()}, {"port", server.port()}}));
  } else {
    fmt::print("The wall is at {}\n", gate.link());
  }
  std::fflush(stdout);
  if (!options.no_open) open_in_browser(gate.link());
  server.run([&](const http::Request& request) { return respond(gate, api, request); },
             [&](const http::Request& head) { return takes_file(head) && !gate.check(head); });
}

}  // namespace seeit::cli
