#include "wall/whiteboard.h"

#include "book/asking.h"
#include "book/note_taking.h"
#include "conversation/answer_json.h"

namespace seeit {
namespace {

constexpr const char* kGivenUp = "Taking notes was given up.";
constexpr int kNotesJob = 0;  // No answer has this id.

std::string checked_text(const std::string& text) {
  const std::string_view words = trim(text);
  if (words.empty() || words.size() > Whiteboard::kMaxNoteBytes)
    throw Error("A note needs 1 to {} bytes of text.", Whiteboard::kMaxNoteBytes);
  return std::string(words);
}

bool is_untouched(const Note& note) {
  return note.basis != Note::Basis::kHand && !note.pinned && !note.off;
}

}  // namespace

void Whiteboard::take_notes(AnswerId source) {
  const Answer& answer = desk_.conversation.at(source);
  if (!engine_.info().chats || answer.question.raw)
    throw Error("Taking notes needs a chat: a base model only continues text.");
  if (answer.is_from_client())
    throw Error("A client sends its own book, so the whiteboard leaves its requests alone.");
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  if (!waiting_.insert(source).second) return;
  desk_.events.publish("noting", {{"source", source}});
  errands_.post([this, source, turn = desk_.turn()] { make_trip(source, turn); });
}

void Whiteboard::cancel() {
  for (const AnswerId source : std::exchange(waiting_, {}))
    desk_.events.publish("noted", {{"source", source}, {"trip", to_json(NoteTrip{.error = kGivenUp})}});
  errands_.cancel();
}

// The prompt is written and the reply is read without the lock, so that no answer waits for them.
void Whiteboard::make_trip(AnswerId source, int turn) {
  NoteTrip trip;
  std::vector<Note> notes;
  try {
    std::unique_lock lock(desk_.mutex);
    if (turn != desk_.turn()) return;
    waiting_.erase(source);
    const Book book = book_sent_to(desk_.whole(source), desk_.conversation);
    const std::string said = desk_.whole(source).said();
    std::vector<Note> earlier = desk_.conversation.notes_to(source);
    lock.unlock();

    std::erase_if(earlier, [&](const Note& note) { return note.source == source && is_untouched(note); });
    const Request request = note_request(book, said, engine_.info().context, text_of(engine_));
    desk_.activity.mark(kNotesJob, "notes");
    const std::optional<Completion> reply = errands_.run(request);
    if (!reply) throw Error("{}", kGivenUp);
    trip = {.sent = reply->ending.timing.counted_tokens.value_or(static_cast<int>(request.prompt.size())),
            .cached = reply->ending.timing.cached_tokens,
            .written = static_cast<int>(reply->tokens.size()),
            .total_ms = reply->ending.timing.total_ms,
            .text = reply->ending.text};
    notes = notes_from(reply->ending, book.question.text, said, earlier, book.setup.play.has_value());
  } catch (const std::exception& failure) {
    trip.error = explain(failure);
  }
  desk_.activity.mark(kNotesJob, "");
  const std::scoped_lock lock(desk_.mutex);
  if (turn == desk_.turn()) finish_trip(source, trip, notes);
}

void Whiteboard::finish_trip(AnswerId source, const NoteTrip& trip, const std::vector<Note>& notes) {
  std::vector<NoteId> replaced;
  for (const auto& [id, note] : desk_.conversation.notes) {
    if (note.source == source && is_untouched(note) && !trip.error) replaced.push_back(id);
  }
  for (const NoteId id : replaced) erase(id);
  for (Note note : notes) {
    note.source = source;
    publish(desk_.add(std::move(note)));
  }
  Answer& answer = desk_.conversation.at(source);
  answer.note_trip = trip;
  desk_.recorder.changed(source, answer.length());
  desk_.save();
  desk_.events.publish("noted", {{"source", source}, {"trip", to_json(trip)}});
}

Note& Whiteboard::at(NoteId id) {
  const auto found = desk_.conversation.notes.find(id);
  if (found == desk_.conversation.notes.end())
    throw Error(Error::Kind::kNotFound, fmt::format("There is no note {}.", id));
  return found->second;
}

void Whiteboard::publish(const Note& note) {
  desk_.recorder.note_changed(note.id);
  desk_.events.publish("note", {{"note", to_json(note)}});
}

void Whiteboard::erase(NoteId id) {
  desk_.conversation.notes.erase(id);
  desk_.recorder.note_changed(id);
  desk_.events.publish("note_deleted", {{"note", id}});
}

NoteId Whiteboard::add(const std::string& text) {
  const Note& note = desk_.add(Note{.text = checked_text(text), .basis = Note::Basis::kHand});
  publish(note);
  desk_.save();
  return note.id;
}

void Whiteboard::change(NoteId id, const NoteChange& change) {
  Note& note = at(id);
  if (change.text) {
    note.text = checked_text(*change.text);
    note.basis = Note::Basis::kHand;
    note.evidence.clear();
  }
  note.pinned = change.pinned.value_or(note.pinned);
  note.off = change.off.value_or(note.off);
  publish(note);
  desk_.save();
}

void Whiteboard::remove(NoteId id) {
  erase(at(id).id);
  desk_.save();
}

}  // namespace seeit
