#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace seeit {

// The file that this program was started from.
std::filesystem::path own_program();
bool is_on_path(const std::string& program);
// Starts a command that may outlive this program. Its output and its failure go unseen.
void try_to_start(const std::vector<std::string>& command);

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

  // Gives nothing while the child runs.
  std::optional<int> exit_status();
  // Gives the end of what the child printed, and says where the rest is.
  std::string last_words() const;

 private:
  struct Child;

  std::filesystem::path log_;
  std::unique_ptr<Child> child_;
};

}  // namespace seeit
