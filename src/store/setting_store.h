#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/json.h"

namespace seeit {

// Small things that outlast the program: each model's leash, personas, and the room's and the client's keys.
class SettingStore {
 public:
  explicit SettingStore(std::filesystem::path database) : database_(std::move(database)) {}

  // Null if the setting was never saved.
  Json find(const std::string& name) const;
  void save(const std::string& name, const Json& value) const;

 private:
  std::filesystem::path database_;
};

}  // namespace seeit
