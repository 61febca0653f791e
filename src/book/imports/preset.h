#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/imports/lorebook.h"
#include "sampling/dials.h"

namespace seeit {

// A step of a prompt order is a text, or a marker that stands for a part of the card or for the history.
struct PromptStep {
  std::string id;
  std::string name;
  std::string text;
  std::string role = "system";
  std::optional<int> depth;
  Triggers triggers;
  bool forbids_overrides = false;  // The card's own text may not take its place.
};

// Says what goes into a book, and in which order. The default is SillyTavern's usual order.
struct Prompts {
  Prompts();

  std::vector<PromptStep> steps;
  std::string personality_format = "{{char}}'s personality: {{personality}}";
  std::string scenario_format = "Scenario: {{scenario}}";
  std::string lore_format = "{0}";
  std::string examples_heading = "[An example of how {{char}} talks]";
};

// A SillyTavern preset of any kind. Only presets for chat completion have prompts.
struct ForeignPreset {
  Dials dials;
  std::optional<int> context;
  std::optional<Prompts> prompts;
};

bool is_preset(const Json& json);
ForeignPreset read_foreign_preset(const Json& json, Report& report);

// SillyTavern's master export holds a preset for text completion beside its templates.
bool is_master_export(const Json& json);
ForeignPreset read_master_export(const Json& json, Report& report);

// Takes out passwords, keys, headers and the addresses that may hold them, and returns whether there were
// any.
bool remove_secrets(Json& json, Report& report);

}  // namespace seeit
