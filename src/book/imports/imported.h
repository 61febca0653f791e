#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "book/imports/card.h"
#include "book/imports/chat_file.h"
#include "book/imports/preset.h"

namespace seeit {

// A roleplayer's file, read.
struct Imported {
  static constexpr std::array kKinds = {"character", "lorebook", "preset", "chat"};

  std::variant<Card, Lorebook, ForeignPreset, ForeignChat> content;
  std::string name;
  Report report;
  Json source;  // Out of its wrapper, and without secrets. Null for a chat.
  std::string portrait;
  bool had_secrets = false;  // Then `source` is all that may be kept of the file.

  std::string_view kind() const { return kKinds.at(content.index()); }
};

// Tells what it is from its bytes, whatever its extension. Errors start with `file_name`.
Imported read_import(std::string_view file, const std::string& file_name);

// The same from a `source`. A lorebook or a preset with no name of its own gets `name`.
Imported read_source(Json source, const std::string& name);

}  // namespace seeit
