#pragma once

#include <optional>
#include <string>

#include "store/changes.h"
#include "store/library.h"

namespace seeit {

// Keeps one conversation saved. What could not be written is kept, and goes with the next attempt.
class Recorder {
 public:
  explicit Recorder(const Library& library) : library_(library) {}

  // Turns to another conversation. A new one needs no claim.
  void turn_to(Claims::Claim claim);

  void added(AnswerId id);
  // Its tokens before `position` are as they were.
  void changed(AnswerId id, int position) { changes_.answers.try_emplace(id, position); }
  void note_changed(NoteId id) { changes_.notes.insert(id); }
  bool has_changes() const { return !changes_.empty(); }

  // Returns once they are on the disk, or with the reason why they are not.
  std::optional<std::string> save(Conversation& conversation);

 private:
  const Library& library_;
  std::optional<SQLite::Database> database_;
  Claims::Claim claim_;
  Changes changes_;
};

}  // namespace seeit
