#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "book/imports/loose.h"
#include "text/script_pattern.h"

namespace seeit {

struct LoreKey {
  std::string text;
  std::string folded;
  // "use_regex" is no guide to this, since SillyTavern sets it on plain words too.
  std::optional<ScriptPattern> pattern;

  static LoreKey written_as(std::string_view text);
};

enum class Occasion : std::uint8_t { kNewMessage, kRetry };

// The occasions on which a lore entry or a preset's prompt is sent.
struct Triggers {
  bool new_message = true;
  bool retry = true;

  bool allow(Occasion occasion) const { return occasion == Occasion::kRetry ? retry : new_message; }
};

Triggers read_triggers(const std::vector<std::string>& names, Report& report);

struct LoreEntry {
  // The persona, the description, the personality, the card's note, the scenario and the creator's notes.
  static constexpr std::size_t kBackgrounds = 6;

  // SillyTavern stores both of these as numbers, so their order must stay as it is.
  enum class Place : std::uint8_t {
    kBeforeCharacter,
    kAfterCharacter,
    kBeforeNote,
    kAfterNote,
    kAtDepth,
    kBeforeExamples,
    kAfterExamples
  };
  enum class Logic : std::uint8_t { kAny, kNotAll, kNone, kAll };

  std::string name;
  std::string content;
  std::vector<LoreKey> keys;
  std::vector<LoreKey> secondary_keys;  // Only a selective entry has any.
  Logic logic = Logic::kAny;
  bool constant = false;
  double order = 100;
  Place place = Place::kBeforeCharacter;
  int depth = 4;
  std::string role = "system";
  double probability = 100;
  bool case_sensitive = false;
  std::optional<bool> whole_words;
  std::optional<int> scan_depth;
  int delay = 0;     // The entry fires only once the chat has this many messages.
  int sticky = 0;    // The entry stays in for this many messages after it fires.
  int cooldown = 0;  // After that, the entry stays out for this many messages.
  Triggers triggers;
  std::array<bool, kBackgrounds> looks_in{};
  std::vector<std::string> groups;
  double group_weight = 100;
  bool leads_its_group = false;
  bool group_by_score = false;
  int recursion_level = 0;  // Above 0, it waits until other entries have fired.
  bool ignores_budget = false;
  bool fires_others = true;
  bool fired_by_others = true;
};

struct Lorebook {
  std::string name;
  std::vector<LoreEntry> entries;  // Entries that are switched off are left out.
  std::optional<int> budget;
  bool has_text = false;  // Entries that are switched off count here.
};

// Reads SillyTavern's own lorebook file, or a card's "character_book".
Lorebook read_lorebook(const Json& json, Report& report);

// SillyTavern writes a message's role as a name or as a number.
std::string role_in(Loose& fields);

}  // namespace seeit
