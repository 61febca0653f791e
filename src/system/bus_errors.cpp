#include "system/bus_errors.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "support/mapped_files.h"

namespace seeit {
namespace {

void on_bus_error(int signal, siginfo_t* cause, void* /*context*/) {
  const std::string_view name = mapping_name(cause->si_addr);
  if (name.empty()) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  // All threads read the weights, so all come here, and one of them speaks.
  static constinit std::atomic_flag spoken;
  while (spoken.test_and_set()) ::pause();
  for (const std::string_view part :
       {std::string_view("seeit: "), name,
        std::string_view(" was cut short, or its disk went away, while the model was running. Start again: "
                         "the file is then made afresh.\n")}) {
    if (::write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  ::_exit(1);
}

}  // namespace

void explain_bus_errors() {
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &action, nullptr);
}

}  // namespace seeit
