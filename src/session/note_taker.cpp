#include "session/note_taker.h"

#include "book/asking.h"
#include "book/note_taking.h"

namespace seeit {
namespace {

constexpr int kNotesJob = 0;  // No answer has this id.

}  // namespace

struct NoteTaker::Trip {
  AnswerId source = 0;
  Epoch epoch = 0;
  std::string question;
  std::string said;
  std::vector<Note> earlier;
  bool roleplay = false;
  int prompt_tokens = 0;
};

void NoteTaker::take_notes(const Answer& source, Epoch epoch) {
  if (!engine_.info().chats || source.question.raw)
    throw Error("Taking notes needs a chat: a base model only continues text.");
  if (source.is_from_client())
    throw Error("A client sends its own book, so the whiteboard leaves its requests alone.");
  if (!source.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  const Lock lock(mutex_);
  if (!sources_.insert(source.id).second) return;
  session_.events().noting(source.id);

  const auto trip = std::make_shared<Trip>(Trip{source.id, epoch});
  jobs_.add({.prepare = [this, trip] { return prepare(*trip); },
             .finish =
                 [this, trip](const Completion& reply) {
                   const Timing& timing = reply.ending.timing;
                   finish(
                       *trip,
                       {.sent = timing.counted_tokens.value_or(trip->prompt_tokens),
                        .cached = timing.cached_tokens,
                        .written = static_cast<int>(reply.tokens.size()),
                        .total_ms = timing.total_ms,
                        .text = reply.ending.text},
                       notes_from(reply.ending, trip->question, trip->said, trip->earlier, trip->roleplay));
                 },
             .fail = [this, trip](const std::string& why) { finish(*trip, {.error = why}, {}); }});
}

Request NoteTaker::prepare(Trip& trip) {
  const Sent sent = session_.sent(trip.source);
  trip.question = sent.book.question.text;
  trip.said = sent.answer.said();
  trip.earlier = session_.notes_to(trip.source);
  trip.roleplay = sent.book.setup.play.has_value();
  std::erase_if(trip.earlier,
                [&](const Note& note) { return note.source == trip.source && note.is_untouched(); });
  Request request = note_request(sent.book, trip.said, engine_.info().context, text_of(engine_));
  trip.prompt_tokens = static_cast<int>(request.prompt.size());
  session_.activity().mark(kNotesJob, "notes");
  return request;
}

void NoteTaker::finish(const Trip& trip, const NoteTrip& report, std::vector<Note> notes) {
  session_.activity().mark(kNotesJob, "");
  if (const Lock lock(mutex_); sources_.erase(trip.source) == 0) return;
  session_.finish_trip(trip.source, trip.epoch, report, std::move(notes));
  // A served engine's requests may cost money, and its cache is not ours to fill.
  if (!report.error && engine_.server() == nullptr) read_ahead(trip.source);
}

// The whiteboard moves with each question, so the next book parts from the cached one before the last
// exchange. The model reads that much while the user is still typing.
void NoteTaker::read_ahead(AnswerId source) {
  const auto end = [this](const auto& /*outcome*/) { session_.activity().mark(kNotesJob, ""); };
  jobs_.add({.prepare = [this, source] { return start_of_next_book(source); }, .finish = end, .fail = end});
}

Request NoteTaker::start_of_next_book(AnswerId source) {
  if (const Lock lock(mutex_); !sources_.empty()) throw Error("The chat has moved on.");
  const Answer last = session_.answer(source);
  ChatSoFar chat = session_.chat_to(source);
  // The last question stands in for the next while the window is cut, since the next may be as long.
  Fit fit = fit_book({last.question, *last.setup, std::move(chat.history)}, chat.notes, last.context,
                     last.dials.max_tokens, counter_);
  fit.book.question.text = "?";
  Request request{.prompt = prompt_for(fit.book, fit.book.window, counter_.model()).ids,
                  .dials = {.max_tokens = 1}};
  session_.activity().mark(kNotesJob, "prefill");
  return request;
}

void NoteTaker::cancel() {
  const Lock lock(mutex_);
  jobs_.cancel();
  session_.activity().mark(kNotesJob, "");
  for (const AnswerId source : std::exchange(sources_, {}))
    session_.events().noted(source, {.error = "Taking notes was given up."});
}

}  // namespace seeit
