#pragma once

#include <string>
#include <vector>

#include "book/imports/lorebook.h"

namespace seeit {

// A character card of any version. The texts still hold their macros.
struct Card {
  std::string name;
  std::string nickname;
  std::string description;
  std::string personality;
  std::string scenario;
  std::string examples;
  std::string system_prompt;
  std::string post_history;
  std::vector<std::string> greetings;

  struct Note {
    std::string text;
    int depth = 4;
    std::string role = "system";
  } note;
  Lorebook lore;

  // The library shows these. They go into a book only through a macro.
  std::string version;
  std::string creator;
  std::string creator_notes;
  std::vector<std::string> tags;

  const std::string& called() const { return nickname.empty() ? name : nickname; }
};

bool is_card(const Json& json);
Card read_card(const Json& json, Report& report);

// Gives the path of a V3 card's portrait inside its archive, or nothing if the card names none.
std::string portrait_path(const Json& json);

}  // namespace seeit
