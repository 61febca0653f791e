#include "system/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "support/error.h"
#include "support/files.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace seeit {
namespace {

// A watcher reads a pipe that only we hold open. When that closes, even by kill -9, it ends the group.
constexpr const char* kWatched = R"((read _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" 3<&-)";
constexpr std::chrono::seconds kTimeToEnd{15};
constexpr std::uint64_t kLastBytes = 400;

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& variables,
                 fs::path log)
    : log_(std::move(log)) {
  std::vector<std::string> words = {"sh", "-c", kWatched, "sh", "env"};
  words.insert(words.end(), command.begin(), command.end());
  std::vector<std::string> settings = variables;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  std::vector<char*> environment;
  for (std::string& word : words) arguments.push_back(word.data());
  for (char** setting = environ; *setting != nullptr; ++setting) environment.push_back(*setting);
  // Where two settings have one name, the shell takes the last.
  for (std::string& setting : settings) environment.push_back(setting.data());
  arguments.push_back(nullptr);
  environment.push_back(nullptr);

  fs::create_directories(log_.parent_path());
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Error("Cannot start {}: {}.", command.at(0), std::strerror(errno));
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[0], 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
#ifdef __APPLE__
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_CLOEXEC_DEFAULT);
#else
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  // The child must not inherit our files, or it would hold our port and every viewer's connection open.
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    const int descriptor = std::stoi(entry.path().filename());
    if (descriptor > 3) posix_spawn_file_actions_addclose(&actions, descriptor);
  }
#endif
  const int failure =
      posix_spawn(&id_, "/bin/sh", &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  lifeline_ = ends[1];
  if (failure == 0) return;
  close(lifeline_);
  throw Error("Cannot start {}: {}.", command.at(0), std::strerror(failure));
}

Process::~Process() {
  close(lifeline_);
  const auto deadline = std::chrono::steady_clock::now() + kTimeToEnd;
  while (!exit_status() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  if (status_) return;
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Process::exit_status() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return status_;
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

std::filesystem::path own_program() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::weakly_canonical(path.c_str());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

}  // namespace seeit
