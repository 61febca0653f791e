#include "session/note_taker.h"

#include "book/asking.h"
#include "book/note_taking.h"
#include "engine/complete.h"
#include "support/or_else.h"

namespace seeit {
namespace {

constexpr int kNotesJob = 0;  // No answer has this id.
constexpr std::string_view kNotesKind = "notes";

}  // namespace

void NoteTaker::take_notes(const Answer& source, Epoch epoch) {
  if (!engine_.info().chats || source.question.raw)
    throw Error("Taking notes needs a chat: a base model only continues text.");
  if (source.is_from_client())
    throw Error("A client sends its own book, so the whiteboard leaves its requests alone.");
  if (!source.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  const Lock lock(mutex_);
  if (!sources_.insert(source.id).second) return;
  session_.events().noting(source.id);
  waiting_.push_back({source.id, epoch});
  if (std::exchange(has_job_, true)) return;
  jobs_.queue(
      kNotesKind, [this] { return make_waiting_trips(); },
      [this](const std::exception_ptr&) { session_.activity().mark(kNotesJob, ""); });
}

std::optional<NoteTaker::Trip> NoteTaker::next_trip() {
  const Lock lock(mutex_);
  Job::throw_if_stopping();  // The trips that wait now belong to the next job.
  has_job_ = !waiting_.empty();
  if (!has_job_) return std::nullopt;
  const Trip trip = waiting_.front();
  waiting_.pop_front();
  return trip;
}

Task<> NoteTaker::make_waiting_trips() {
  std::optional<AnswerId> last_noted;
  while (const std::optional<Trip> trip = next_trip()) {
    auto [report, notes] = co_await OrElse(ask_for_notes(trip->source), [](const std::exception& failure) {
      std::pair<NoteTrip, std::vector<Note>> nothing;
      nothing.first.error = explain(failure);
      return nothing;
    });
    session_.activity().mark(kNotesJob, "");
    if (const Lock lock(mutex_); Job::is_stopping() || sources_.erase(trip->source) == 0) continue;
    last_noted = report.error ? std::nullopt : std::optional(trip->source);
    try {
      session_.finish_trip(trip->source, trip->epoch, report, std::move(notes));
    } catch (const Error&) {
      last_noted.reset();  // The answer cannot be read any more, but later trips may still work.
    }
  }
  // A served engine's requests may cost money, and its cache is not ours to fill.
  if (last_noted && !engine_.info().abilities.costs_requests) co_await read_ahead(*last_noted);
}

Task<std::pair<NoteTrip, std::vector<Note>>> NoteTaker::ask_for_notes(AnswerId source) {
  const Sent sent = session_.sent(source);
  const std::string said = sent.answer.said();
  std::vector<Note> earlier = session_.notes_to(source);
  std::erase_if(earlier, [&](const Note& note) { return note.source == source && note.is_untouched(); });
  Request request = note_request(sent.book, said, engine_.info().context, text_of(engine_));
  request.background = true;
  const int prompt_tokens = static_cast<int>(request.prompt.size());
  session_.activity().mark(kNotesJob, "notes");

  const Completion reply = co_await complete(engine_, std::move(request));
  const Timing& timing = reply.ending.timing;
  co_return {
      {.sent = timing.counted_tokens.value_or(prompt_tokens),
       .cached = timing.cached_tokens,
       .written = static_cast<int>(reply.tokens.size()),
       .total_ms = timing.total_ms,
       .text = reply.ending.text},
      notes_from(reply.ending, sent.book.question.text, said, earlier, sent.book.setup.play.has_value())};
}

// The whiteboard moves with each question, so the next book parts from the cached one before the last
// exchange. The model reads that much while the user is still typing.
Task<> NoteTaker::read_ahead(AnswerId source) {
  const Answer last = session_.answer(source);
  ChatSoFar chat = session_.chat_to(source);
  // The last question stands in for the next while the window is cut, since the next may be as long.
  Fit fit = fit_book({last.question, *last.setup, std::move(chat.history)}, chat.notes, last.context,
                     last.dials.max_tokens, counter_);
  fit.book.question.text = "?";
  session_.activity().mark(kNotesJob, "prefill");
  co_await read(engine_, {.prompt = prompt_for(fit.book, fit.book.window, counter_.model()).ids,
                          .odds = true,
                          .urgency = Reading::Urgency::kBackground});
}

void NoteTaker::cancel() {
  const Lock lock(mutex_);
  jobs_.stop_all(kNotesKind);
  waiting_.clear();
  has_job_ = false;
  session_.activity().mark(kNotesJob, "");
  for (const AnswerId source : std::exchange(sources_, {}))
    session_.events().noted(source, {.error = "Taking notes was given up."});
}

}  // namespace seeit
