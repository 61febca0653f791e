#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "book/imports/card.h"
#include "book/imports/chat_file.h"
#include "book/imports/preset.h"

namespace seeit {

// What was read from a card, a lorebook, a preset or a chat file.
struct Imported {
  static constexpr std::array kKinds = {"character", "lorebook", "preset", "chat"};

  std::variant<Card, Lorebook, ForeignPreset, ForeignChat> content;
  std::string name;
  Report report;
  Json source;  // The file's JSON, unwrapped and without secrets. Null for a chat.
  std::string portrait;
  bool had_secrets = false;  // If so, only `source` may be stored, and not the file itself.

  std::string_view kind() const { return kKinds.at(content.index()); }
};

// Tells a file's kind from its bytes, whatever its extension, and reads it. Errors start with `file_name`.
Imported read_import(std::string_view file, const std::string& file_name);

// Reads a stored `source` again. A lorebook or a preset with no name of its own gets `name`.
Imported read_source(Json source, const std::string& name);

}  // namespace seeit
