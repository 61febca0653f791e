#include "system/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <boost/scope/unique_fd.hpp>
#include <csignal>
#include <cstring>
#include <thread>

#include "support/error.h"
#include "support/files.h"

namespace seeit {
namespace {

namespace bp = boost::process::v2;

// A watcher reads a pipe that only we hold open. When the pipe closes, even by kill -9, it ends the group.
constexpr const char* kWatched =
    R"(exec 3<&0 </dev/null; (read _ <&3; kill 0) >/dev/null 2>&1 & exec env "$@" 3<&-)";
constexpr std::chrono::seconds kTimeToEnd{15};
constexpr std::uint64_t kLastBytes = 400;

// Ctrl-C in our terminal does not reach a group of its own.
struct InOwnGroup {
  static bp::error_code on_exec_setup(const auto&... /*launch*/) {
    return setpgid(0, 0) == 0 ? bp::error_code() : bp::error_code(errno, bp::system_category());
  }
};

// `variables` come last, since the shell takes the last of two settings that have one name.
bp::process start_shell(boost::asio::io_context& context, const char* script,
                        const std::vector<std::string>& words, const std::vector<std::string>& variables,
                        bp::process_stdio streams) {
  std::vector<std::string> arguments = {"-c", script, "sh"};
  arguments.insert(arguments.end(), words.begin(), words.end());
  std::vector<std::string> settings;
  for (const auto setting : bp::environment::current()) settings.push_back(setting.string());
  settings.insert(settings.end(), variables.begin(), variables.end());
  return bp::process(context, "/bin/sh", arguments, streams, bp::process_environment(settings), InOwnGroup());
}

}  // namespace

struct Process::Child {
  boost::asio::io_context context;
  boost::asio::writable_pipe lifeline{context};
  bp::process process{context};
};

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& variables,
                 fs::path log)
    : log_(std::move(log)), child_(std::make_unique<Child>()) {
  fs::create_directories(log_.parent_path());
  const boost::scope::unique_fd output(open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!output) throw Error("Cannot write {}: {}.", log_.string(), std::strerror(errno));
  try {
    child_->process = start_shell(child_->context, kWatched, command, variables,
                                  {child_->lifeline, output.get(), output.get()});
  } catch (const bp::system_error& failure) {
    throw Error("Cannot start {}: {}.", command.at(0), failure.code().message());
  }
}

Process::~Process() {
  bp::error_code ignored;
  std::ignore = child_->lifeline.close(ignored);
  const auto deadline = std::chrono::steady_clock::now() + kTimeToEnd;
  while (!exit_status() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  if (!exit_status()) kill(-child_->process.id(), SIGKILL);
}

std::optional<int> Process::exit_status() {
  if (bp::error_code ignored; child_->process.running(ignored)) return std::nullopt;
  return child_->process.exit_code() + (WIFSIGNALED(child_->process.native_exit_code()) ? 128 : 0);
}

std::string Process::last_words() const {
  const File file(log_);
  std::string end(std::min(file.size(), kLastBytes), '\0');
  file.read_at(file.size() - end.size(), std::as_writable_bytes(std::span(end)));
  end.erase(end.find_last_not_of(" \r\n") + 1);
  if (file.size() > kLastBytes) end.erase(0, end.find('\n') + 1);
  return end.empty() ? "It printed nothing."
                     : fmt::format("It said: {} (More is in {}.)", end, log_.string());
}

void try_to_start(const std::vector<std::string>& command) {
  try {
    boost::asio::io_context context;
    start_shell(context, R"("$@" &)", command, {}, {nullptr, nullptr, nullptr}).wait();
  } catch (const bp::system_error&) {  // NOLINT(bugprone-empty-catch): the caller can do without.
  }
}

bool is_on_path(const std::string& program) {
  return !bp::environment::find_executable(program).empty();
}

fs::path own_program() {
  return fs::weakly_canonical(boost::dll::program_location().native());
}

}  // namespace seeit
