#pragma once

#include <variant>

#include "engine/engine.h"
#include "support/progress.h"

namespace seeit {

// What the page is told of a model. It is a copy, so it can outlive the engine.
struct ReadyModel {
  ReadyModel(const Engine& engine, std::string source, std::optional<std::string> system_prompt);

  ModelInfo info;
  std::string source;  // Its name in the list of models.
  std::optional<std::string> system_prompt;
  std::optional<std::string> host;
};

// Which model is in use, and what is being done to get another.
struct ModelStatus {
  struct Idle {};
  struct Loading {
    std::string name;
    std::optional<Progress::Step> step;  // Unset at the very start.
    std::string what;
    std::uint64_t done = 0;
    std::uint64_t total = 0;
  };
  struct Failed {
    std::string error;
  };

  bool is_loading() const { return std::holds_alternative<Loading>(loader); }

  std::optional<ReadyModel> model;  // Stays set while that model makes way for the next.
  std::variant<Idle, Loading, Failed> loader;
  std::vector<std::string> notices;
};

}  // namespace seeit
