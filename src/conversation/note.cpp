#include "conversation/note.h"

#include <array>

namespace seeit {
namespace {

constexpr std::array kBases = {"none", "answer", "question", "hand"};

}  // namespace

Json to_json(const Note& note) {
  return {{"id", note.id},
          {"source", or_null(note.source)},
          {"text", note.text},
          {"basis", name_in(kBases, note.basis)},
          {"flagged", note.flagged()},
          {"evidence", note.evidence},
          {"pinned", note.pinned},
          {"off", note.off}};
}

Note read_note(const Json& json) {
  return {.id = field<NoteId>(json, "id"),
          .source = optional_field<AnswerId>(json, "source"),
          .text = field<std::string>(json, "text"),
          .basis = named_field<Note::Basis>(json, "basis", kBases),
          .evidence = field<std::string>(json, "evidence", ""),
          .pinned = field(json, "pinned", false),
          .off = field(json, "off", false)};
}

}  // namespace seeit
