#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "conversation/answer.h"
#include "support/json.h"

namespace seeit {

using NoteId = int;

// One fact on the whiteboard.
struct Note {
  // Whose words it rests on. Nobody's, if the exchange does not support it.
  enum class Basis : std::uint8_t { kNone, kAnswer, kQuestion, kHand };

  NoteId id = 0;
  std::optional<AnswerId> source;  // The note goes only into books that follow this answer.
  std::string text;
  Basis basis = Basis::kNone;
  std::string evidence;  // The sentence that supports it, or else why it is flagged.
  bool pinned = false;
  bool off = false;

  bool flagged() const { return basis == Basis::kNone; }
  // The model wrote it and the user has left it alone, so new notes may replace it.
  bool is_untouched() const { return basis != Basis::kHand && !pinned && !off; }
};

Json to_json(const Note& note);
Note read_note(const Json& json);

}  // namespace seeit
