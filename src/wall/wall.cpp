#include "wall/wall.h"

#include "conversation/answer_json.h"
#include "conversation/summary.h"

namespace seeit {
namespace {

Json pace_json(Pace pace) {
  return {{"paused", pace.paused}, {"delay_ms", pace.delay.count()}};
}

}  // namespace

Book Wall::book_for(const Question& question, std::optional<AnswerId> parent) const {
  Book book{.question = question};
  for (const Answer* earlier : conversation_.path_to(parent)) {
    if (!earlier->ending) {
      throw Error(Error::Kind::kConflict,
                  "The answer before this question is not finished. Stop it, or let it end.");
    }
    book.history.push_back({"user", earlier->question.text});
    book.history.push_back({"assistant", earlier->ending->text});
  }
  return book;
}

AnswerId Wall::ask(const Question& question, std::optional<AnswerId> parent, const Settings& settings) {
  const Clock::time_point asked_at = Clock::now();
  std::unique_lock lock(mutex_);
  const Book book = book_for(question, parent);
  lock.unlock();  // A long prompt takes a while to write, and other answers must not wait for it.
  Answer answer = begin_answer(book, settings.dials, settings.seed, *engine_);
  answer.parent = parent;
  Request request = request_for(answer);
  request.pace = settings.pace;
  request.asked_at = asked_at;
  return add(std::move(answer), std::move(request));
}

AnswerId Wall::branch(const Branch& branch, const Settings& settings) {
  const Answer trunk = answer(branch.from.answer);
  const int position = branch.from.position;
  if (position < 0 || position > std::ssize(trunk.tokens)) {
    throw Error("Answer {} has {} tokens, so it cannot branch at {}.", trunk.id, trunk.tokens.size(),
                position);
  }
  std::unique_lock lock(mutex_);
  const Dials* earlier_dials =
      position > 0 ? &conversation_.writer_of(trunk.id, position - 1).dials : nullptr;
  const SamplerState state = earlier_dials != nullptr ? carry_over(trunk.tokens[position - 1]->state_after,
                                                                   *earlier_dials, settings.dials)
                                                      : SamplerState{};
  lock.unlock();

  Answer answer = begin_answer({trunk.question, trunk.history}, settings.dials,
                               settings.seed.value_or(trunk.seed), *engine_);
  answer.prompt_ids = trunk.prompt_ids;  // A template may write today's date.
  answer.parent = trunk.parent;
  answer.fork = branch.from;
  answer.tokens.assign(trunk.tokens.begin(), trunk.tokens.begin() + position);

  Request request = request_for(answer);
  request.pace = settings.pace;
  request.state = state;
  request.forced = branch.tokens;
  for (const TokenId id : engine_->tokenizer().encode_plain(branch.text)) request.forced.push_back(id);
  if (branch.ends) {
    if (engine_->info().end_tokens.empty()) throw Error("This model has no end token.");
    request.forced.push_back(engine_->info().end_tokens.front());
  }
  request.ends_after_forced = !branch.goes_on;
  if (request.ends_after_forced && request.forced.empty()) throw Error("Type some text to score.");
  return add(std::move(answer), std::move(request));
}

AnswerId Wall::add(Answer answer, Request request) {
  const std::scoped_lock lock(mutex_);
  conversation_.require_room();
  // The conversation may have been cleared while the prompt was being written.
  if (answer.parent) conversation_.at(*answer.parent);
  if (answer.fork) conversation_.at(answer.fork->answer);

  const Answer& added = conversation_.add(std::move(answer));
  const AnswerId id = added.id;
  try {
    start(id, std::move(request));
  } catch (...) {
    conversation_.remove(id);
    throw;
  }
  events_.publish("answer",
                  {{"answer", id}, {"head", answer_head(added)}, {"pace", pace_json(writing_[id].pace)}});
  return id;
}

void Wall::resume(AnswerId id, Pace pace) {
  const std::scoped_lock lock(mutex_);
  const Answer& answer = conversation_.at(id);
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  const Stop stop = answer.ending->stop;
  if (stop == Stop::kEnd || stop == Stop::kStopString || stop == Stop::kContext) {
    throw Error(Error::Kind::kConflict, "This answer cannot go on. " + explain(*answer.ending));
  }
  conversation_.require_room();

  Request request = request_for(answer);
  request.pace = pace;
  request.timing = answer.ending->timing;
  if (const int last = static_cast<int>(answer.tokens.size()) - 1; last >= 0) {
    request.state =
        carry_over(answer.tokens[last]->state_after, conversation_.writer_of(id, last).dials, answer.dials);
  }
  start(id, std::move(request));
  conversation_.find(id)->ending.reset();
  events_.publish("resume", {{"answer", id}, {"pace", pace_json(pace)}});
}

// The caller holds the lock, so the listener hears nothing until the caller has published the start.
void Wall::start(AnswerId id, Request request) {
  const auto on_answer = [this, id](auto update) {
    return [this, id, update](auto&&... news) {
      const std::scoped_lock lock(mutex_);
      if (Answer* answer = conversation_.find(id)) update(*answer, std::forward<decltype(news)>(news)...);
    };
  };
  Listener listener;
  listener.on_prefill = on_answer([this](const Answer& answer, int done, int total) {
    events_.publish("prefill", {{"answer", answer.id}, {"done", done}, {"total", total}});
  });
  listener.on_token = on_answer([this](Answer& answer, Token token, const Timing& timing) {
    events_.publish("token", {{"answer", answer.id},
                              {"position", answer.tokens.size()},
                              {"token", to_json(token)},
                              {"timing", to_json(timing)}});
    answer.tokens.push_back(std::make_shared<Token>(std::move(token)));
  });
  listener.on_end = on_answer([this](Answer& answer, Ending ending) {
    events_.publish("end",
                    {{"answer", answer.id}, {"ending", to_json(ending)}, {"summary", summarize(answer)}});
    answer.ending = std::move(ending);
    writing_.erase(answer.id);
  });
  const Pace pace = request.pace;
  writing_[id] = {engine_->generate(std::move(request), std::move(listener)), pace};
}

Wall::Writing* Wall::writing(AnswerId id) {
  conversation_.at(id);
  const auto found = writing_.find(id);
  return found == writing_.end() ? nullptr : &found->second;
}

void Wall::publish_pace(AnswerId id, Pace pace) {
  writing_[id].pace = pace;
  events_.publish("pace", {{"answer", id}, {"pace", pace_json(pace)}});
}

void Wall::stop(AnswerId id) {
  const std::scoped_lock lock(mutex_);
  if (const Writing* live = writing(id)) live->control->stop();
}

void Wall::set_pace(AnswerId id, Pace pace) {
  const std::scoped_lock lock(mutex_);
  if (const Writing* live = writing(id)) {
    live->control->set_pace(pace);
    publish_pace(id, pace);
  }
}

void Wall::step(AnswerId id) {
  const std::scoped_lock lock(mutex_);
  if (const Writing* live = writing(id)) {
    live->control->step();
    if (!live->pace.paused) publish_pace(id, {.paused = true, .delay = live->pace.delay});
  }
}

void Wall::clear(const std::function<void()>& then) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, live] : writing_) live.control->stop();
  writing_.clear();
  conversation_.clear();
  events_.forget();
  events_.publish("cleared", {});
  then();
}

Answer Wall::answer(AnswerId id) const {
  const std::scoped_lock lock(mutex_);
  return conversation_.at(id);
}

bool Wall::is_writing(AnswerId id) const {
  const std::scoped_lock lock(mutex_);
  return writing_.contains(id);
}

Moment Wall::moment(AnswerId id, int position) const {
  const std::scoped_lock lock(mutex_);
  const Answer& writer = conversation_.writer_of(id, position);
  return {.book = {writer.question, writer.history},
          .prompt = writer.prompt_ids,
          .negative_prompt = writer.negative_prompt_ids,
          .written = writer.written_ids(position),
          .dials = writer.dials,
          .seed = writer.seed,
          .token = writer.tokens[position]};
}

}  // namespace seeit
