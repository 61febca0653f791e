#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>

namespace seeit {

// The first of these variables that is set and not empty.
std::optional<std::string> environment(std::initializer_list<const char*> names);
// The same for a path, whose leading "~" is the home folder: a .env file or a service leaves it unexpanded.
std::optional<std::filesystem::path> environment_path(std::initializer_list<const char*> names);

std::filesystem::path user_cache_folder();

// Where the program keeps what the user made, and what it can make again. SEEIT_HOME moves both.
// Asking for the data folder makes it, and makes it private, so that no command can be the first to forget.
std::filesystem::path data_folder();
// It holds the models that lab 6 has made.
inline std::filesystem::path trained_folder() {
  return data_folder() / "trained";
}
std::filesystem::path cache_folder();

}  // namespace seeit
