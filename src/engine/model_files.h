#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace seeit {

// Where a model's files lie on this machine.
struct ModelFiles {
  std::string name;
  std::filesystem::path folder;
  std::optional<std::string> revision;
};

}  // namespace seeit
