// Runs answers: starts, steers and ends them, and publishes their events.
#include "wall/wall.h"

#include "conversation/answer_json.h"
#include "conversation/summary.h"
#include "engine/complete.h"

namespace seeit {
namespace {

Json pace_json(Pace pace) {
  return {{"paused", pace.paused}, {"delay_ms", pace.delay.count()}};
}

bool can_go_on(Stop stop) {
  return stop != Stop::kEnd && stop != Stop::kStopString && stop != Stop::kContext && stop != Stop::kImported;
}

}  // namespace

Wall::~Wall() {
  std::unique_lock lock(desk_.mutex);
  if (!std::exchange(closing_, true)) stop_all(Stop::kCut);
  ended_.wait(lock, [&] { return running_ == 0; });
}

AnswerId Wall::add(Answer answer, Request request, int turn, const Follower& follower) {
  const std::scoped_lock lock(desk_.mutex);
  if (turn != desk_.turn() && (answer.parent || answer.fork))
    throw Error(Error::Kind::kNotFound, "The conversation was closed meanwhile.");
  desk_.make_room(writing_.empty());

  const std::string title = desk_.conversation.title;
  const Answer& added = desk_.add(std::move(answer));
  const AnswerId id = added.id;
  try {
    start(id, std::move(request), follower);
  } catch (...) {
    desk_.conversation.answers.erase(id);
    desk_.conversation.title = title;
    throw;
  }
  desk_.recorder.added(id);
  desk_.on_answer(added);
  desk_.save();
  desk_.events.publish(
      "answer", {{"answer", id}, {"head", answer_head(added)}, {"pace", pace_json(writing_[id].pace)}});
  return id;
}

void Wall::resume(AnswerId id, Pace pace) {
  const std::scoped_lock lock(desk_.mutex);
  desk_.make_room(writing_.empty());
  Answer& answer = desk_.whole(id);
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  const Stop stop = answer.ending->stop;
  if (!can_go_on(stop)) {
    throw Error(Error::Kind::kConflict, "This answer cannot go on. " + explain(*answer.ending));
  }
  require_own_model(answer);

  Request request = request_for(answer);
  request.pace = pace;
  request.timing = answer.ending->timing;
  if (stop == Stop::kLoop) request.leash.loop_repeats.reset();
  if (const int last = answer.length() - 1; last >= 0) {
    const Dials& earlier = desk_.conversation.at(desk_.conversation.writer_of(id, last)).dials;
    request.state = carry_over(answer.tokens[last]->state_after, earlier, answer.dials);
  }
  start(id, request);
  answer.leash = request.leash;
  answer.timing = request.timing;
  answer.ending.reset();
  desk_.on_answer(answer);
  desk_.events.publish("resume", {{"answer", id}, {"pace", pace_json(pace)}});
}

// The caller holds the lock, so the listener hears nothing until the caller has published the start.
void Wall::start(AnswerId id, Request request, const Follower& follower) {
  if (closing_) throw Error(Error::Kind::kBusy, "Another model is taking over. Ask again in a moment.");
  const auto on_answer = [this, id, turn = desk_.turn()](auto update) {
    return [this, id, turn, update](auto&&... news) {
      const std::scoped_lock lock(desk_.mutex);
      update(turn == desk_.turn() && writing_.contains(id) ? &desk_.conversation.at(id) : nullptr,
             std::forward<decltype(news)>(news)...);
    };
  };
  Listener listener;
  listener.on_prefill = on_answer([this](const Answer* answer, const Prefill& prefill) {
    if (answer == nullptr) return;
    desk_.events.publish("prefill", {{"answer", answer->id},
                                     {"done", prefill.done},
                                     {"total", prefill.total},
                                     {"ms_left", prefill.ms_left}});
  });
  listener.on_token = on_answer([this](Answer* answer, Token token, const Timing& timing) {
    if (answer == nullptr) return;
    writing_[answer->id].follower.on_token(token);
    desk_.events.publish("token", {{"answer", answer->id},
                                   {"position", answer->length()},
                                   {"token", to_json(token)},
                                   {"timing", to_json(timing)}});
    desk_.recorder.changed(answer->id, answer->length());
    answer->tokens.push_back(std::make_shared<Token>(std::move(token)));
    answer->timing = timing;
    desk_.on_answer(*answer);
    desk_.activity.mark(answer->id, writing_[answer->id].pace.paused ? "" : "answer");
    desk_.save_now_and_then();
  });
  listener.on_end = on_answer([this](Answer* answer, Ending ending) {
    if (answer != nullptr) end(*answer, std::move(ending));
    --running_;
    ended_.notify_all();
  });
  const Pace pace = request.pace;
  writing_[id] = {engine_.generate(std::move(request), std::move(listener)), pace, follower};
  ++running_;
  desk_.activity.mark(id, pace.paused ? "" : "prefill");
}

// It is on the disk before anyone hears that it has ended.
void Wall::end(Answer& answer, Ending ending) {
  const Stop stop = ending.stop;
  const Json ending_json = to_json(answer.ending.emplace(std::move(ending)));
  const Follower follower = std::move(writing_.extract(answer.id).mapped().follower);
  desk_.activity.mark(answer.id, "");
  desk_.recorder.changed(answer.id, answer.length());
  desk_.save();
  follower.on_end(*answer.ending);
  desk_.events.publish("end",
                       {{"answer", answer.id}, {"ending", ending_json}, {"summary", summarize(answer)}});
  desk_.on_answer(answer);
  const bool chats = engine_.info().chats && !answer.question.raw;
  if (answer.setup->take_notes && chats && !closing_ && stop != Stop::kError && stop != Stop::kTyped)
    whiteboard_.take_notes(answer.id);
}

Wall::Writing* Wall::writing(AnswerId id) {
  desk_.conversation.at(id);
  const auto found = writing_.find(id);
  return found == writing_.end() ? nullptr : &found->second;
}

void Wall::publish_pace(AnswerId id, Pace pace) {
  writing_[id].pace = pace;
  if (pace.paused) desk_.activity.mark(id, "");
  desk_.events.publish("pace", {{"answer", id}, {"pace", pace_json(pace)}});
}

void Wall::stop(AnswerId id) {
  const std::scoped_lock lock(desk_.mutex);
  if (const Writing* live = writing(id)) live->control->stop();
}

void Wall::stop_if_writing(AnswerId id) {
  const std::scoped_lock lock(desk_.mutex);
  if (const auto live = writing_.find(id); live != writing_.end()) live->second.control->stop();
}

void Wall::set_pace(AnswerId id, Pace pace) {
  const std::scoped_lock lock(desk_.mutex);
  if (const Writing* live = writing(id)) {
    live->control->set_pace(pace);
    publish_pace(id, pace);
  }
}

void Wall::step(AnswerId id) {
  const std::scoped_lock lock(desk_.mutex);
  if (const Writing* live = writing(id)) {
    live->control->step();
    if (!live->pace.paused) publish_pace(id, {.paused = true, .delay = live->pace.delay});
  }
}

// They are stored as they stand, without waiting for the engine to notice.
void Wall::stop_all(Stop why) {
  const bool was_closing = std::exchange(closing_, true);  // So that no notes are taken.
  while (!writing_.empty()) {
    const auto& [id, live] = *writing_.begin();
    live.control->stop();
    Answer& answer = desk_.conversation.at(id);
    end(answer, answer.ending_so_far(why));
  }
  closing_ = was_closing;
  whiteboard_.cancel();
  desk_.activity.end_all();
  desk_.save();
}

void Wall::close() {
  const std::scoped_lock lock(desk_.mutex);
  stop_all(Stop::kStopped);
  closing_ = true;
}

void Wall::clear() {
  const std::scoped_lock lock(desk_.mutex);
  stop_all(Stop::kStopped);
  desk_.replace({}, nullptr);
}

void Wall::open(ConversationId id) {
  Claims::Claim claim = desk_.library.claim(id);
  Conversation conversation = desk_.library.outline(id);
  // Its book is the next thing that anyone asks for, so another core starts on the count.
  [[maybe_unused]] const auto counting =
      std::async(std::launch::async, [this, history = conversation.history_to(conversation.newest())] {
        for (const Message& message : history) counter_.count_roughly(message.content);
      });
  const std::scoped_lock lock(desk_.mutex);
  if (desk_.conversation.id == id) return;
  stop_all(Stop::kStopped);
  desk_.replace(std::move(conversation), std::move(claim));
}

std::pair<int, std::vector<Guess>> Wall::guesses_next(AnswerId id) {
  std::unique_lock lock(desk_.mutex);
  if (const Writing* live = writing(id); live != nullptr && !live->pace.paused)
    throw Error(Error::Kind::kConflict, "Pause the answer first.");
  const Answer answer = desk_.whole(id);
  lock.unlock();
  require_own_model(answer);
  if (answer.ending && !can_go_on(answer.ending->stop))
    throw Error(Error::Kind::kConflict, "This answer has ended.");
  Request request = request_for(answer);
  request.dials = {.max_tokens = 1};
  request.leash = {};
  const Completion next = complete(engine_, std::move(request)).get();
  return {answer.length(), next.tokens.empty() ? std::vector<Guess>() : next.tokens[0].top};
}

}  // namespace seeit
