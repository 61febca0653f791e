#include "wall/wall.h"

#include "conversation/answer_json.h"
#include "conversation/summary.h"
#include "engine/complete.h"
#include "wall/roleplay/client_trail.h"

namespace seeit {
namespace {

Json pace_json(Pace pace) {
  return {{"paused", pace.paused}, {"delay_ms", pace.delay.count()}};
}

bool can_go_on(Stop stop) {
  return stop != Stop::kEnd && stop != Stop::kStopString && stop != Stop::kContext && stop != Stop::kImported;
}

void require_finished(const std::vector<const Answer*>& path) {
  if (std::ranges::all_of(path, [](const Answer* answer) { return answer->ending.has_value(); })) return;
  throw Error(Error::Kind::kConflict,
              "The answer before this question is not finished. Stop it, or let it end.");
}

}  // namespace

Wall::~Wall() {
  std::unique_lock lock(desk_.mutex);
  if (!std::exchange(closing_, true)) stop_all(Stop::kCut);
  ended_.wait(lock, [&] { return running_ == 0; });
}

Wall::Makings Wall::makings(const Asking& asking) const {
  return {.book = {asking.question, asking.setup, desk_.conversation.history_to(asking.parent)},
          .notes = desk_.conversation.notes_to(asking.parent),
          .turn = desk_.turn()};
}

Fit Wall::count(const Asking& asking, int max_tokens) const {
  std::unique_lock lock(desk_.mutex);
  Makings from = makings(asking);
  lock.unlock();
  const int context = asking.setup.context.value_or(engine_.info().context);
  if (asking.setup.play) write_script(from.book, asking.cast, context, counter_);
  return fit_book(std::move(from.book), from.notes, context, max_tokens, counter_);
}

Fit Wall::count_sent(AnswerId id) const {
  std::unique_lock lock(desk_.mutex);
  const Answer& answer = desk_.whole(id);
  if (answer.is_imported())
    throw Error(Error::Kind::kConflict, "An imported chat does not say what its model was sent.");
  Fit fit{.book = book_sent_to(answer, desk_.conversation), .context = answer.context};
  const int max_tokens = answer.dials.max_tokens;
  lock.unlock();
  fit.prompt = prompt_for(fit.book, fit.book.window, counter_.model());
  fit.answer_room = std::max(0, std::min({max_tokens, fit.context / 4, fit.free()}));
  return fit;
}

AnswerId Wall::ask(const Asking& asking, const Settings& settings, const std::string& typed) {
  const Clock::time_point asked_at = Clock::now();
  std::unique_lock lock(desk_.mutex);
  require_finished(desk_.conversation.path_to(asking.parent));
  Makings from = makings(asking);
  lock.unlock();
  const int context = engine_.info().context;
  if (asking.setup.play)
    write_script(from.book, asking.cast, std::min(asking.setup.context.value_or(context), context), counter_);
  Answer answer = begin_answer(std::move(from.book), from.notes, settings.dials, engine_.info(), counter_);
  answer.parent = asking.parent;
  answer.seed = choose_seed(settings.seed);
  answer.leash = settings.leash.value_or(Leash{});
  Request request = request_for(answer);
  request.pace = settings.pace;
  request.asked_at = asked_at;
  if (!typed.empty()) type_into(request, typed, counter_.model().chats({asking.question}));
  request.ends_after_forced = !typed.empty();
  return add(std::move(answer), std::move(request), from.turn);
}

std::pair<AnswerId, int> Wall::ask_for_client(const Book& book, const Settings& settings, Json origin,
                                              const Follower& follower) {
  Answer answer = begin_answer(book, {}, settings.dials, engine_.info(), counter_);
  answer.seed = choose_seed(settings.seed);
  std::unique_lock lock(desk_.mutex);
  const bool is_the_users = std::ranges::none_of(
      desk_.conversation.answers, [](const auto& entry) { return entry.second.is_from_client(); });
  if (is_the_users && desk_.conversation.id && writing_.empty() && !desk_.recorder.has_changes()) {
    whiteboard_.cancel();
    desk_.replace({}, nullptr);
  }
  ClientTrail trail = follow_client(desk_, answer);
  const int turn = desk_.turn();
  lock.unlock();

  answer.parent = trail.parent;
  answer.window.dropped_messages = 2 * trail.exchanges_gone;
  origin["fell_out"] = std::move(trail.fell_out);
  answer.origin = std::move(origin);
  Request request = request_for(answer);
  request.guesses = follower.guesses;
  const int prompt_tokens = answer.prompt_length();
  return {add(std::move(answer), std::move(request), turn, follower), prompt_tokens};
}

void Wall::type_into(Request& request, const std::string& text, bool ends) const {
  for (const TokenId id : engine_.tokenizer().encode_plain(text)) request.forced.push_back(id);
  if (!ends || !engine_.info().abilities.every_score) return;
  if (engine_.info().end_tokens.empty()) throw Error("This model has no end token.");
  request.forced.push_back(engine_.info().end_tokens.front());
}

void Wall::require_own_model(const Answer& answer) const {
  const ModelId loaded = id_of(engine_.info());
  if (answer.model.same_weights(loaded)) return engine_.remember(answer);
  throw Error(Error::Kind::kConflict,
              fmt::format("{}{} wrote this answer, and only it can run these tokens again. {} is loaded.",
                          answer.model.name == loaded.name ? "Another engine or revision of " : "",
                          answer.model.name, loaded.name));
}

// An answer with no tokens yet, to the same prompt. A template may write today's date, so that is kept.
Answer Wall::again_from(const Answer& trunk, const Book& book, const Dials& dials) const {
  Answer answer = trunk;
  answer.fork.reset();
  answer.ending.reset();
  answer.note_trip.reset();
  answer.tokens.clear();
  answer.timing = {};
  answer.dials = usable_dials(dials, engine_.info());
  answer.model = id_of(engine_.info());
  if (!answer.model.same_weights(trunk.model))
    answer.prompt_ids = prompt_for(book, book.window, counter_.model()).ids;
  answer.negative_prompt_ids = negative_prompt_for(book, answer.dials, counter_.model());
  return answer;
}

AnswerId Wall::repeat(AnswerId id, Pace pace) {
  std::unique_lock lock(desk_.mutex);
  const Answer trunk = desk_.whole(id);
  require_own_model(trunk);
  const Book book = book_sent_to(trunk, desk_.conversation);
  const int turn = desk_.turn();
  lock.unlock();
  Answer answer = again_from(trunk, book, trunk.dials);
  Request request = request_for(answer);
  request.pace = pace;
  return add(std::move(answer), std::move(request), turn);
}

AnswerId Wall::branch(const Branch& branch, const Settings& settings) {
  std::unique_lock lock(desk_.mutex);
  const Conversation& conversation = desk_.conversation;
  const Answer trunk = desk_.whole(branch.from.answer);
  const int position = branch.from.position;
  if (trunk.is_imported())
    throw Error(Error::Kind::kConflict, "An imported answer has no tokens to branch from. Score it first.");
  if (position < 0 || position > trunk.length())
    throw Error("Answer {} has {} tokens, so it cannot branch at {}.", trunk.id, trunk.length(), position);
  if (position > 0 || !branch.tokens.empty()) require_own_model(trunk);
  SamplerState state;
  if (position > 0) {
    const Dials& earlier = conversation.at(conversation.writer_of(trunk.id, position - 1)).dials;
    state = carry_over(trunk.tokens[position - 1]->state_after, earlier, settings.dials);
  }
  const Book book = book_sent_to(trunk, conversation);
  const int turn = desk_.turn();
  lock.unlock();

  Answer answer = again_from(trunk, book, settings.dials);
  answer.seed = choose_seed(settings.seed.value_or(trunk.seed));
  answer.leash = settings.leash.value_or(trunk.leash);
  answer.fork = branch.from;
  answer.tokens.assign(trunk.tokens.begin(), trunk.tokens.begin() + position);

  Request request = request_for(answer);
  request.pace = settings.pace;
  request.state = state;
  request.forced = branch.tokens;
  type_into(request, branch.text, branch.ends);
  request.ends_after_forced = !branch.goes_on || branch.ends;
  if (request.ends_after_forced && request.forced.empty()) throw Error("Type some text to score.");
  return add(std::move(answer), std::move(request), turn);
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

Answer Wall::answer(AnswerId id) const {
  const std::scoped_lock lock(desk_.mutex);
  return desk_.whole(id);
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

Moment Wall::moment(AnswerId id, int position) const {
  const std::scoped_lock lock(desk_.mutex);
  const Answer& writer = desk_.whole(desk_.conversation.writer_of(id, position));
  require_own_model(writer);
  const std::shared_ptr<const Token>& token = writer.tokens.at(position);
  if (engine_.info().abilities.every_score && token->id >= engine_.info().vocabulary)
    throw Error("The model has no token {}.", token->id);
  return {.book = book_sent_to(writer, desk_.conversation),
          .prompt = writer.prompt_ids,
          .negative_prompt = writer.negative_prompt_ids,
          .written = writer.written_ids(position),
          .dials = writer.dials,
          .seed = writer.seed,
          .token = token};
}

Wall::Rereading Wall::reread(AnswerId id, Asking book) const {
  std::unique_lock lock(desk_.mutex);
  const Conversation& conversation = desk_.conversation;
  const Answer answer = desk_.whole(id);
  Rereading reading{answer, answer.ending_so_far(Stop::kCut).text, answer.model.name, {{0, answer.dials}}};
  if (answer.model.same_weights(id_of(engine_.info()))) {
    for (int position = 0, writer = 0; position < answer.length(); ++position) {
      if (std::exchange(writer, conversation.writer_of(id, position)) != conversation.writer_of(id, position))
        reading.dials[position] = conversation.at(writer).dials;
    }
    return reading;
  }
  const Book sent = book_sent_to(answer, conversation);
  lock.unlock();
  reading.answer.tokens.clear();
  book.question.text = answer.question.text;
  book.parent = answer.parent;
  book.setup.context = std::min(book.setup.context.value_or(engine_.info().context), engine_.info().context);
  reading.answer.prompt_ids = answer.is_imported()
                                  ? count(book, counter_.count_roughly(reading.text) + 1).prompt.ids
                                  : prompt_for(sent, sent.window, counter_.model()).ids;
  return reading;
}

std::vector<std::pair<AnswerId, std::string>> Wall::said_down_to(AnswerId last, std::size_t most) const {
  const std::scoped_lock lock(desk_.mutex);
  const std::vector<const Answer*> path = desk_.conversation.path_to(last);
  std::vector<std::pair<AnswerId, std::string>> said;
  for (const Answer* answer : std::span(path).last(std::min(most, path.size())))
    said.emplace_back(answer->id, answer->said());
  return said;
}

}  // namespace seeit
