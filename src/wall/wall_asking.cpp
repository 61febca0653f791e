// Turns a question, a repeat or a branch into a new answer and its request.
#include "wall/roleplay/client_trail.h"
#include "wall/wall.h"

namespace seeit {
namespace {

void require_finished(const std::vector<const Answer*>& path) {
  if (std::ranges::all_of(path, [](const Answer* answer) { return answer->ending.has_value(); })) return;
  throw Error(Error::Kind::kConflict,
              "The answer before this question is not finished. Stop it, or let it end.");
}

}  // namespace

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
  if (!ends || !engine_.info().abilities.lists_end_tokens) return;
  if (engine_.info().end_tokens.empty()) throw Error("This model has no end token.");
  request.forced.push_back(engine_.info().end_tokens.front());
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

}  // namespace seeit
