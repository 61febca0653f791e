#include "support/environment.h"

#include <cstdlib>

#include "support/error.h"
#include "support/files.h"

namespace seeit {
namespace {

fs::path home_folder() {
  if (const auto home = environment({"HOME"})) return *home;
  throw Error("HOME is not set. Set it, or set both SEEIT_HOME and HF_HOME.");
}

fs::path place_for_data() {
  if (const auto folder = environment({"SEEIT_HOME"})) return *folder;
  if (const auto folder = environment({"XDG_DATA_HOME"})) return fs::path(*folder) / "seeit";
  return home_folder() / ".local/share/seeit";
}

}  // namespace

std::optional<std::string> environment(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return std::nullopt;
}

std::optional<fs::path> environment_path(std::initializer_list<const char*> names) {
  const auto path = environment(names);
  if (path && (*path == "~" || path->starts_with("~/"))) return home_folder().string() + path->substr(1);
  return path;
}

fs::path user_cache_folder() {
  if (const auto folder = environment_path({"XDG_CACHE_HOME"})) return *folder;
  return home_folder() / ".cache";
}

fs::path data_folder() {
  fs::path folder = place_for_data();
  std::error_code reported_on_writing;
  fs::create_directories(folder, reported_on_writing);
  make_private(folder);
  return folder;
}

fs::path cache_folder() {
  if (environment({"SEEIT_HOME"})) return data_folder() / "cache";
  return user_cache_folder() / "seeit";
}

}  // namespace seeit
