#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "conversation/answer.h"

namespace seeit {

// The leash that the user has set for each model.
class LeashStore {
 public:
  explicit LeashStore(std::filesystem::path database) : database_(std::move(database)) {}

  std::optional<Leash> find(const std::string& model) const;
  void save(const std::string& model, const Leash& leash) const;

 private:
  std::filesystem::path database_;
};

}  // namespace seeit
