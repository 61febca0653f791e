// Answers that are being written: starting, steering and ending them.
#include "session/session.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kSaveEvery{500};  // A crash loses no more of an answer than this.
constexpr std::size_t kTokensBeforeNewLog = 100'000;
constexpr std::size_t kQuestionBytesBeforeNewLog = std::size_t{8} << 20;
constexpr std::size_t kMaxTokensInLog = 200'000;

}  // namespace

AnswerId Session::add(Answer answer, Epoch epoch, Writing writing,
                      std::optional<std::optional<AnswerId>> after_shown) {
  Lock lock(mutex_);
  if (epoch != epoch_ && (answer.parent || answer.fork))
    throw Error(Error::Kind::kNotFound, "The conversation was closed meanwhile.");
  if (after_shown && *after_shown != open_->get().shown)
    throw Error(Error::Kind::kConflict, "Another question was asked meanwhile. Look at its answer first.");
  if (open_->get().answers.size() >= Conversation::kMaxAnswers)
    throw Error("A conversation holds at most {} answers. Start a new one.", Conversation::kMaxAnswers);
  if (answer.parent) announce_end(*answer.parent);
  make_room();

  const AnswerId id = answer.id = ++last_answer_;
  const Pace pace = writing.pace;
  start(id, std::move(writing));
  const Answer& added = open_->add(std::move(answer));
  question_bytes_in_log_ += added.question.text.size() + added.question.system.value_or("").size();
  events_.answer(added, pace);
  if (!added.aside) set_shown(id);
  // A text that is only being scored is the presenter's, not an answer for the room.
  if (!added.aside || added.aside->kind != Aside::Kind::kScore) tell_watcher(id);
  lock.unlock();
  save_for_request();
  return id;
}

void Session::resume(const Sent& as_read, const Request& request, Writing writing) {
  const AnswerId id = as_read.answer.id;
  const Lock lock(mutex_);
  if (as_read.epoch != epoch_) throw Error(Error::Kind::kNotFound, "The conversation was closed meanwhile.");
  announce_end(id);
  make_room();
  if (runs_.contains(id) || open_->whole(id).length() != as_read.answer.length())
    throw Error(Error::Kind::kConflict, "This answer is still being written.");
  start(id, std::move(writing));
  Answer& answer = open_->edit(id);
  answer.leash = request.leash;
  answer.timing = request.timing;
  answer.ending.reset();
  events_.resume(id, request.pace);
  tell_watcher(id);
}

// The log holds every token since it began. At a quiet moment it starts again from an outline.
void Session::make_room() {
  if (tokens_in_log_ < kTokensBeforeNewLog && question_bytes_in_log_ < kQuestionBytesBeforeNewLog) return;
  if (runs_.empty() && !open_->has_unsaved_text()) {
    events_.start_afresh(open_->get());
    tokens_in_log_ = question_bytes_in_log_ = 0;
  } else if (tokens_in_log_ >= kMaxTokensInLog) {
    throw Error("At most {} written tokens can wait in memory. Let every answer end and be saved.",
                kMaxTokensInLog);
  }
}

// The lock is held, so the listener hears nothing until the caller has published the answer's start.
void Session::start(AnswerId id, Writing writing) {
  const std::uint64_t number = ++last_run_;
  Listener listener;
  listener.on_prefill = [this, id, number](const Prefill& prefill) {
    const Lock lock(mutex_);
    if (run_numbered(id, number) != nullptr) events_.prefill(id, prefill);
  };
  listener.on_token = [this, id, number](Token token, const Timing& timing) {
    hear_token(id, number, std::move(token), timing);
  };
  listener.on_end = [this, id, number](Ending ending) {
    const Lock lock(mutex_);
    if (run_numbered(id, number) != nullptr) end(id, std::move(ending));
  };
  std::shared_ptr<Control> control = std::exchange(writing.start, {})(std::move(listener));
  activity_.mark(id, writing.pace.paused ? "" : "prefill");
  runs_[id] = {std::move(writing), std::move(control), number};
}

Session::Run* Session::run_numbered(AnswerId id, std::uint64_t number) {
  const auto run = runs_.find(id);
  return run != runs_.end() && run->second.number == number ? &run->second : nullptr;
}

Session::Run* Session::live_run(AnswerId id) {
  return open_->get().at(id).ending ? nullptr : &runs_.at(id);
}

void Session::hear_token(AnswerId id, std::uint64_t number, Token token, const Timing& timing) {
  const Lock lock(mutex_);
  const Run* run = run_numbered(id, number);
  if (run == nullptr) return;
  Answer& answer = open_->edit(id);
  run->writing.on_token(token);
  events_.token(id, answer.length(), token, timing);
  ++tokens_in_log_;
  answer.tokens.push_back(std::make_shared<Token>(std::move(token)));
  answer.timing = timing;
  options_.watcher->on_progress(answer);
  activity_.mark(id, run->writing.pace.paused ? "" : "answer");
  save_after(kSaveEvery);
}

// The end is announced after the next attempt at saving, so that a crash cannot lose a finished answer.
void Session::end(AnswerId id, Ending ending) {
  Answer& answer = open_->edit(id);
  answer.ending = std::move(ending);
  answer.note_who_ended_it();
  activity_.mark(id, "");
  save_after({});
}

void Session::announce_end(AnswerId id, bool finished) {
  if (!runs_.contains(id) || !open_->get().at(id).ending) return;
  const Answer& answer = open_->whole(id);
  const Writing writing = std::move(runs_.extract(id).mapped().writing);
  writing.on_end(*answer.ending);
  events_.end(answer);
  answer_ended_.notify();
  options_.watcher->on_progress(answer);
  if (finished) writing.on_finished(answer, epoch_);
}

void Session::end_all(Stop stop, const std::string& why) {
  while (!runs_.empty()) {
    const AnswerId id = runs_.begin()->first;
    if (const Run* run = live_run(id)) {
      run->control->stop();
      Ending ending = open_->get().at(id).ending_so_far(stop);
      ending.detail = why;
      end(id, std::move(ending));
    }
    announce_end(id, /*finished=*/false);
  }
  activity_.end_all();
}

void Session::interrupt(const std::string& why) {
  const Lock lock(mutex_);
  end_all(Stop::kStopped, why);
}

void Session::stop(AnswerId id) {
  const Lock lock(mutex_);
  if (const Run* run = live_run(id)) run->control->stop();
}

void Session::stop_if_writing(AnswerId id) {
  const Lock lock(mutex_);
  if (const auto run = runs_.find(id); run != runs_.end()) run->second.control->stop();
}

Job::Wait Session::until_ended(AnswerId id) {
  return answer_ended_.until([this, id] { return !pace_of(id); });
}

void Session::set_pace(AnswerId id, Pace pace) {
  const Lock lock(mutex_);
  Run* run = live_run(id);
  if (run == nullptr) return;
  run->control->set_pace(pace);
  run->writing.pace = pace;
  if (pace.paused) activity_.mark(id, "");
  events_.pace(id, pace);
}

void Session::step(AnswerId id) {
  const Lock lock(mutex_);
  Run* run = live_run(id);
  if (run == nullptr) return;
  run->control->step();
  if (std::exchange(run->writing.pace.paused, true)) return;
  activity_.mark(id, "");
  events_.pace(id, run->writing.pace);
}

}  // namespace seeit
