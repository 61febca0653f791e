#include "session/asker.h"

#include <cmath>

#include "conversation/answer_json.h"
#include "engine/complete.h"

namespace seeit {
namespace {

// The sampler's state before a position, for going on from there under these dials.
SamplerState state_before(const Sent& sent, int position, const Dials& dials) {
  if (position == 0) return {};
  return carry_over(sent.answer.tokens[position - 1]->state_after, sent.stretch_at(position - 1).dials,
                    dials);
}

Occasion occasion_of(const Asking& asking) {
  return asking.retries ? Occasion::kRetry : Occasion::kNewMessage;
}

// The new message is left out, since it changes only when the user edits it.
std::vector<PartKind> parts_that_differ(const Book& before, const Book& now, const ModelText& model) {
  const auto texts_of = [&](const Book& book) {
    std::array<std::string, kPartKinds> texts;
    for (const Piece& piece : pieces_of(book, model)) {
      if (piece.is_in(book.window)) texts.at(static_cast<std::size_t>(piece.kind)) += piece.text;
    }
    return texts;
  };
  const auto old_texts = texts_of(before);
  const auto new_texts = texts_of(now);
  std::vector<PartKind> kinds;
  for (const PartDefinition& part : part_table()) {
    const auto index = static_cast<std::size_t>(part.kind);
    if (part.kind != PartKind::kMessage && old_texts.at(index) != new_texts.at(index))
      kinds.push_back(part.kind);
  }
  return kinds;
}

Error written_by_another(const Variant& writer, const Variant& loaded) {
  return {Error::Kind::kConflict,
          fmt::format("{} wrote this answer, and only it can run these tokens again. {} is loaded.",
                      writer.name_beside(loaded), loaded.name_beside(writer))};
}

// Another machine's rounding moves the odds a little. Other weights move the unlikely ones a long way.
bool is_about_the_same(const Token& stored, const Token& now) {
  constexpr double kMostLogRatio = 0.5;
  const auto agree = [](const Guess& one, const Guess& other) {
    return one.p == other.p || std::abs(std::log(one.p / other.p)) < kMostLogRatio;
  };
  return stored.label == now.label && agree(stored, now) && std::ranges::equal(stored.top, now.top, agree);
}

}  // namespace

Fit Asker::count(const Asking& asking, int max_tokens) const {
  ChatSoFar chat = session_.chat_to(asking.parent);
  Book book{asking.question, asking.setup, std::move(chat.history)};
  const int context = asking.setup.context.value_or(engine_.info().context);
  if (asking.setup.play) write_script(book, asking.cast, context, counter_, occasion_of(asking));
  return fit_book(std::move(book), chat.notes, context, max_tokens, counter_);
}

Fit Asker::count_sent(AnswerId id) const {
  Sent sent = session_.sent(id);
  if (sent.answer.is_imported())
    throw Error(Error::Kind::kConflict, "An imported chat does not say what its model was sent.");
  const std::vector<Note> notes =
      sent.answer.is_from_client() ? std::vector<Note>() : session_.notes_to(sent.answer.parent);
  return fit_as_sent(std::move(sent.book), notes, sent.answer.context, sent.answer.dials.max_tokens,
                     counter_);
}

AnswerId Asker::ask(const Asking& asking, const Settings& settings, const std::string& typed) {
  const Clock::time_point asked_at = Clock::now();
  ChatSoFar chat = session_.chat_to(asking.parent);
  if (!chat.finished) {
    throw Error(Error::Kind::kConflict,
                "The answer before this question is not finished. Stop it, or let it end.");
  }
  Book book{asking.question, asking.setup, chat.history};
  const int context = engine_.info().context;
  Dials dials = settings.dials;
  if (asking.setup.play)
    write_script(book, asking.cast, std::min(asking.setup.context.value_or(context), context), counter_,
                 occasion_of(asking), &dials);
  Answer answer = begin_answer(std::move(book), chat.notes, dials, engine_.info(), counter_);
  answer.model.edits = settings.edits.acting();
  answer.parent = asking.parent;
  answer.seed = choose_seed(settings.seed);
  answer.leash = settings.leash.value_or(Leash{});
  answer.aside = settings.aside;
  if (asking.retries) {
    if (const Sent before = session_.sent(*asking.retries); !before.answer.is_imported()) {
      const Book now{answer.question, *answer.setup, std::move(chat.history), answer.whiteboard,
                     answer.window};
      answer.changed_parts = parts_that_differ(before.book, now, counter_.model());
    }
  }

  Request request = request_for(answer);
  request.pace = settings.pace;
  request.asked_at = asked_at;
  if (!typed.empty()) type_into(request, typed, counter_.model().chats({asking.question}));
  request.ends_after_forced = !typed.empty();
  return session_.add(std::move(answer), chat.epoch, writing_of(std::move(request)), asking.after_shown);
}

std::pair<AnswerId, int> Asker::ask_for_client(const Book& book, const Settings& settings,
                                               ClientOrigin origin, const ClientListener& client) {
  Answer answer = begin_answer(book, {}, settings.dials, engine_.info(), counter_);
  answer.seed = choose_seed(settings.seed);
  answer.model.edits = settings.edits.acting();
  if (!client.prompt_ids.empty()) answer.prompt_ids = client.prompt_ids;
  client.make_way();
  Epoch epoch = 0;
  ClientTrail trail = session_.follow_client(answer, epoch);
  answer.parent = trail.parent;
  answer.window.dropped_messages = 2 * trail.exchanges_gone;
  origin.fell_out = std::move(trail.fell_out);
  answer.origin = std::move(origin);

  Request request = request_for(answer);
  request.guesses = client.guesses;
  request.passed_on = client.passed_on;
  request.hides_funnel = answer.hides_funnel();
  Writing writing = writing_of(std::move(request));
  writing.on_token = client.on_token;
  writing.on_end = client.on_end;
  const int prompt_tokens = answer.prompt_length();
  return {session_.add(std::move(answer), epoch, std::move(writing)), prompt_tokens};
}

AnswerId Asker::repeat(AnswerId id, Pace pace, const std::optional<Aside>& aside,
                       const std::optional<Edits>& edits) {
  const Sent trunk = session_.sent(id);
  require_own_model(trunk.answer);
  Answer answer = again_from(trunk, trunk.answer.dials, aside);
  if (edits) answer.model.edits = edits->acting();
  Request request = request_for(answer);
  request.pace = pace;
  return session_.add(std::move(answer), trunk.epoch, writing_of(std::move(request)));
}

AnswerId Asker::branch(const Branch& branch, const Settings& settings) {
  const Sent sent = session_.sent(branch.from.answer);
  const Answer& trunk = sent.answer;
  const int position = branch.from.position;
  if (trunk.is_imported())
    throw Error(Error::Kind::kConflict, "An imported answer has no tokens to branch from. Score it first.");
  if (position < 0 || position > trunk.length())
    throw Error("Answer {} has {} tokens, so it cannot branch at {}.", trunk.id, trunk.length(), position);
  if (branch.keeps_tokens()) require_own_model(trunk);
  if (sent.book.question.system && !engine_.info().chats) {
    throw Error(Error::Kind::kConflict,
                engine_.info().name + " is a base model, which cannot edit a chat. Switch to a chat model.");
  }

  Answer answer = again_from(sent, settings.dials, settings.aside);
  if (!branch.keeps_tokens() && !trunk.model.has_the_tokens_of(answer.model))
    answer.prompt_ids = prompt_for(sent.book, sent.book.window, counter_.model()).ids;
  answer.seed = choose_seed(settings.seed.value_or(trunk.seed));
  answer.leash = settings.leash.value_or(trunk.leash);
  answer.fork = branch.from;
  answer.tokens.assign(trunk.tokens.begin(), trunk.tokens.begin() + position);

  Request request = request_for(answer);
  request.pace = settings.pace;
  request.state = state_before(sent, position, settings.dials);
  request.forced = branch.tokens;
  type_into(request, branch.text, branch.ends);
  request.ends_after_forced = !branch.goes_on || branch.ends;
  if (request.ends_after_forced && request.forced.empty()) throw Error("Type some text to score.");
  return session_.add(std::move(answer), sent.epoch, writing_of(std::move(request)));
}

void Asker::resume(AnswerId id, Pace pace) {
  const Sent sent = session_.sent(id);
  const Answer& answer = sent.answer;
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  if (!answer.ending->can_go_on())
    throw Error(Error::Kind::kConflict, "This answer cannot go on. " + explain(*answer.ending));
  require_own_model(answer);

  Request request = request_for(answer);
  request.pace = pace;
  request.timing = answer.ending->timing;
  request.state = state_before(sent, answer.length(), answer.dials);
  if (answer.ending->stop == Stop::kLoop) request.leash.loop_repeats.reset();
  session_.resume(sent, request, writing_of(request));
}

void Asker::retire() {
  retired_ = true;
  session_.interrupt("Another model took over, which ended it.");
  notes_.cancel();
}

Task<> Asker::confirm_writer(AnswerId id) {
  const Answer answer = session_.answer(id);
  const Variant loaded = variant_of(engine_.info());
  if (answer.model.plain().is(loaded) || !answer.model.plain().may_be(loaded) || answer.tokens.empty())
    co_return;
  if (!engine_.reads().has_cheap_scores()) co_return;  // A server's odds differ from one request to the next.
  const Token& first = *answer.tokens.front();
  if (std::max(first.id, std::ranges::max(answer.prompt_ids)) >= engine_.info().vocabulary)
    throw written_by_another(answer.model, loaded);
  const Readout now = co_await read(
      engine_, {.prompt = answer.prompt_ids, .given = {first.id}, .odds = true, .edits = answer.model.edits});
  if (!is_about_the_same(first, now.tokens.at(0))) throw written_by_another(answer.model, loaded);
}

Moment Asker::moment(AnswerId id, int position) const {
  Sent sent = session_.sent_to_writer_of(id, position);
  Answer& writer = sent.answer;
  require_own_model(writer);
  const std::shared_ptr<const Token> token = writer.tokens.at(position);
  if (engine_.info().abilities.reads.layers && token->id >= engine_.info().vocabulary)
    throw Error("The model has no token {}.", token->id);
  return {.book = std::move(sent.book),
          .prompt = std::move(writer.prompt_ids),
          .negative_prompt = std::move(writer.negative_prompt_ids),
          .written = writer.written_ids(position),
          .dials = writer.dials,
          .seed = writer.seed,
          .token = token,
          .hides_funnel = writer.hides_funnel(),
          .edits = writer.model.edits};
}

Task<std::pair<int, std::vector<Guess>>> Asker::guesses_next(AnswerId id) {
  co_await confirm_writer(id);
  const Answer answer = session_.answer(id);
  if (const auto pace = session_.pace_of(id); !answer.ending && pace && !pace->paused)
    throw Error(Error::Kind::kConflict, "Pause the answer first.");
  require_own_model(answer);
  if (answer.ending && !answer.ending->can_go_on())
    throw Error(Error::Kind::kConflict, "This answer has ended.");
  Request request = request_for(answer);
  request.dials = {.max_tokens = 1};
  request.leash = {};
  request.tools = {};
  const Completion next = co_await complete(engine_, std::move(request));
  co_return {answer.length(), next.tokens.empty() ? std::vector<Guess>() : next.tokens[0].top};
}

// An answer with no tokens yet, to the same prompt. That is not made again, since a template may write the
// date.
Answer Asker::again_from(const Sent& trunk, const Dials& dials, const std::optional<Aside>& aside) const {
  Answer answer = trunk.answer;
  answer.fork.reset();
  answer.ending.reset();
  answer.note_trip.reset();
  answer.tokens.clear();
  answer.changed_parts.clear();
  answer.timing = {};
  require_format(dials, engine_.info());
  answer.dials = usable_dials(dials, engine_.info());
  answer.model = variant_of(engine_.info());
  // Another model has other parts, so the edits would mean nothing to it.
  if (trunk.answer.model.has_the_tokens_of(answer.model)) answer.model.edits = trunk.answer.model.edits;
  answer.by_base_model = !engine_.info().chats;
  if (aside) answer.aside = aside;
  answer.negative_prompt_ids = negative_prompt_for(trunk.book, answer.dials, counter_.model());
  return answer;
}

void Asker::type_into(Request& request, const std::string& text, bool ends) const {
  for (const TokenId id : engine_.tokenizer().encode_plain(text)) request.forced.push_back(id);
  if (!ends || !engine_.info().abilities.lists_end_tokens) return;
  if (engine_.info().end_tokens.empty()) throw Error("This model has no end token.");
  request.forced.push_back(engine_.info().end_tokens.front());
}

// The session calls both functions under its lock, so no answer can start after retire() has ended them all.
Writing Asker::writing_of(Request request) {
  // A format may take a while to make ready, so that is done before the lock is taken.
  if (engine_.server() == nullptr) engine_.format_for(request.dials, request.tools);
  Writing writing{.pace = request.pace};
  writing.start = [this, request = std::move(request)](Listener listener) mutable {
    if (retired_) throw Error(Error::Kind::kBusy, "Another model is taking over. Ask again in a moment.");
    return engine_.generate(std::move(request), std::move(listener));
  };
  writing.on_finished = [this](const Answer& answer, Epoch epoch) {
    const Stop stop = answer.ending->stop;
    if (answer.setup->take_notes && engine_.info().chats && answer.is_chat() && !answer.is_from_client() &&
        !answer.aside && stop != Stop::kError && stop != Stop::kTyped && answer.ending->calls.empty())
      notes_.take_notes(answer, epoch);
  };
  return writing;
}

void Asker::require_own_model(const Answer& answer) const {
  const Variant loaded = variant_of(engine_.info());
  if (!answer.model.plain().may_be(loaded)) throw written_by_another(answer.model, loaded);
  if (EngineServer* server = engine_.server()) server->remember(answer);
}

}  // namespace seeit
