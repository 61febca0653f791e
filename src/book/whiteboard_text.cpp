#include "book/whiteboard_text.h"

#include <algorithm>

namespace seeit {
namespace {

constexpr const char* kHeading = "Notes from earlier in this chat:";

std::string line_for(const Note& note) {
  return "\n- " + note.text;
}

WhiteboardText write(std::vector<const Note*> notes) {
  std::ranges::sort(notes, {}, &Note::id);
  WhiteboardText board{.text = notes.empty() ? "" : kHeading};
  for (const Note* note : notes) {
    board.text += line_for(*note);
    board.notes.push_back(note->id);
  }
  return board;
}

}  // namespace

WhiteboardText write_whiteboard(std::span<const Note> notes, int budget, const TokenCounter& counter) {
  std::vector<const Note*> waiting;
  for (const Note& note : notes) {
    if (!note.off && !note.flagged()) waiting.push_back(&note);
  }
  std::ranges::sort(waiting, std::greater{}, [](const Note* note) {
    return std::tuple(note->pinned, note->basis != Note::Basis::kAnswer, note->id);
  });

  std::vector<const Note*> chosen;
  int left = budget - counter.count(kHeading);
  for (const Note* note : waiting) {
    const int tokens = counter.count_roughly(line_for(*note));
    if (tokens > left) continue;
    left -= tokens;
    chosen.push_back(note);
  }
  // Lines can make other tokens together than they do apart.
  while (counter.count(write(chosen).text) > budget) chosen.pop_back();
  return write(chosen);
}

std::vector<NoteId> notes_on(const std::string& whiteboard, std::span<const Note> notes) {
  const std::string lines = whiteboard + '\n';
  std::vector<NoteId> found;
  for (const Note& note : notes) {
    if (!note.flagged() && lines.find(line_for(note) + '\n') != std::string::npos) found.push_back(note.id);
  }
  return found;
}

}  // namespace seeit
