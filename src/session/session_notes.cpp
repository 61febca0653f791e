// The whiteboard of the open conversation.
#include "session/session.h"
#include "text/unicode.h"

namespace seeit {
namespace {

std::string checked_text(const std::string& text) {
  const std::string_view words = trim(text);
  if (words.empty() || words.size() > Session::kMaxNoteBytes)
    throw Error("A note needs 1 to {} bytes of text.", Session::kMaxNoteBytes);
  return std::string(words);
}

}  // namespace

Note Session::note_at(NoteId id) const {
  const auto found = open_->get().notes.find(id);
  if (found == open_->get().notes.end())
    throw Error(Error::Kind::kNotFound, fmt::format("There is no note {}.", id));
  return found->second;
}

void Session::put_note(const Note& note) {
  open_->put(note);
  events_.note(note);
}

void Session::erase_note(NoteId id) {
  open_->erase_note(id);
  events_.note_deleted(id);
}

NoteId Session::add_note(const std::string& text) {
  Note note{.text = checked_text(text), .basis = Note::Basis::kHand};
  Lock lock(mutex_);
  note.id = ++last_note_;
  put_note(note);
  lock.unlock();
  save_for_request();
  return note.id;
}

void Session::change_note(NoteId id, const NoteChange& change) {
  Lock lock(mutex_);
  Note note = note_at(id);
  if (change.text) {
    note.text = checked_text(*change.text);
    note.basis = Note::Basis::kHand;
    note.evidence.clear();
  }
  note.pinned = change.pinned.value_or(note.pinned);
  note.off = change.off.value_or(note.off);
  put_note(note);
  lock.unlock();
  save_for_request();
}

void Session::remove_note(NoteId id) {
  Lock lock(mutex_);
  erase_note(note_at(id).id);
  lock.unlock();
  save_for_request();
}

void Session::finish_trip(AnswerId source, Epoch epoch, const NoteTrip& trip, std::vector<Note> notes) {
  Lock lock(mutex_);
  if (epoch != epoch_) return;
  open_->edit(source).note_trip = trip;
  for (const Note& note : open_->get().notes_to(source)) {
    if (note.source == source && note.is_untouched() && !trip.error) erase_note(note.id);
  }
  for (Note& note : notes) {
    note.id = ++last_note_;
    note.source = source;
    put_note(note);
  }
  lock.unlock();
  save_for_request();
  lock.lock();
  if (epoch == epoch_) events_.noted(source, trip);
}

}  // namespace seeit
