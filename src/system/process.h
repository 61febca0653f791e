#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace seeit {

// The file that this program was started from.
std::filesystem::path own_program();

// A child in a process group of its own. The group ends with this object, or with this program however it
// ends.
class Process {
 public:
  // `variables` are "NAME=value", on top of our own. All that it prints goes to `log`.
  Process(const std::vector<std::string>& command, const std::vector<std::string>& variables,
          std::filesystem::path log);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  // Gives nothing while the child runs.
  std::optional<int> exit_status();
  // Gives the end of what the child printed, and says where the rest is.
  std::string last_words() const;

 private:
  std::filesystem::path log_;
  pid_t id_ = 0;
  int lifeline_ = -1;
  std::optional<int> status_;
};

}  // namespace seeit
