#pragma once

#include <optional>
#include <set>
#include <string>

#include "engine/errands.h"
#include "wall/desk.h"

namespace seeit {

struct NoteChange {
  std::optional<std::string> text;  // Whoever writes the text vouches for it, which lifts a flag.
  std::optional<bool> pinned;
  std::optional<bool> off;
};

// The open conversation's notes: it sends the model to take them, and lets the user change them.
// Whoever calls it holds the desk's mutex.
class Whiteboard {
 public:
  static constexpr std::size_t kMaxNoteBytes = 1000;

  Whiteboard(Desk& desk, Engine& engine) : desk_(desk), engine_(engine), errands_(engine) {}

  // Returns at once. The new notes replace this answer's earlier ones, unless the user has changed those.
  void take_notes(AnswerId source);
  // Gives up the trips that are under way.
  void cancel();

  NoteId add(const std::string& text);
  void change(NoteId id, const NoteChange& change);
  void remove(NoteId id);

 private:
  void make_trip(AnswerId source, int turn);
  void finish_trip(AnswerId source, const NoteTrip& trip, const std::vector<Note>& notes);
  Note& at(NoteId id);
  void publish(const Note& note);
  void erase(NoteId id);

  Desk& desk_;
  Engine& engine_;
  std::set<AnswerId> waiting_;
  Errands errands_;  // Last: its thread uses the members above.
};

}  // namespace seeit
