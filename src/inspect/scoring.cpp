#include "inspect/scoring.h"

#include <cmath>
#include <numbers>

#include "book/asking.h"
#include "engine/complete.h"

namespace seeit {

void require_scoring(const Engine& engine, std::size_t tokens) {
  if (engine.reads().text_odds) return;
  require_every_score(engine);
  if (tokens != 1)
    throw Error("{} needs a request for each token, so choose a single token.",
                engine.info().abilities.label);
}

Task<std::vector<Token>> score_after(Engine& engine, const TokenIds& prompt, const TokenIds& text,
                                     Reading::Urgency urgency) {
  require_scoring(engine, text.size());
  co_return (co_await read(engine, {.prompt = prompt, .given = text, .odds = true, .urgency = urgency}))
      .tokens;
}

void Subject::set_rival(TokenIds tokens) {
  if (tokens.empty()) throw Error("The rival is empty. Say what the model might have written instead.");
  if (tokens == selection) throw Error("The rival is the answer itself. Choose another.");
  rival = std::move(tokens);
}

std::vector<Reading> readings_for(const Engine& engine, const Subject& subject, const TokenIds& prompt,
                                  Reading::Urgency urgency) {
  require_scoring(engine, std::max(subject.selection.size(), subject.rival.size()));
  std::vector<Reading> readings = {
      {.prompt = prompt, .given = subject.selection, .odds = true, .urgency = urgency}};
  if (subject.rival.size() == 1 && engine.reads().layers) {
    readings[0].rival = subject.rival[0];
  } else if (!subject.rival.empty()) {
    readings.push_back({.prompt = prompt, .given = subject.rival, .odds = true, .urgency = urgency});
  }
  return readings;
}

Standing standing_in(std::span<const Readout> readouts, const Subject& subject) {
  const double logprob = logprob_of(readouts[0].tokens);
  if (subject.rival.empty()) return {logprob, logprob};
  const double rivals = readouts.size() > 1 ? logprob_of(readouts[1].tokens)
                                            : -readouts[0].tokens.at(0).rival_surprise * std::numbers::ln2;
  return {logprob, logprob - rivals};
}

Task<Standing> standing_after(Engine& engine, const Subject& subject, const TokenIds& prompt,
                              Reading::Urgency urgency) {
  co_return standing_in(co_await engine.read(readings_for(engine, subject, prompt, urgency)), subject);
}

TokenIds prompt_with(Book book, Question changed, const Engine& engine) {
  book.question = std::move(changed);
  return prompt_for(book, book.window, text_of(engine)).ids;
}

std::string other_text_for(const Subject& subject, const std::optional<std::string>& wanted) {
  if (!wanted) return subject.book.question.text;
  const bool ends_alike = wanted->ends_with(subject.moved_spaces);
  return wanted->substr(0, wanted->size() - (ends_alike ? subject.moved_spaces.size() : 0));
}

Task<Subject> subject_of(Engine& engine, Question question, std::optional<std::string> answer, int max_tokens,
                         std::optional<std::string> rival) {
  if (question.text.empty()) throw Error("The text is empty. Give the model some text to start from.");
  Subject subject{.book = {.question = std::move(question)}};
  std::string& text = subject.book.question.text;
  if (const std::size_t end = text.find_last_not_of(' ') + 1;
      end > 0 && answer && !answer->empty() && !text_of(engine).chats(subject.book)) {
    subject.moved_spaces = text.substr(end);
    answer->insert(0, subject.moved_spaces);
    text.resize(end);
  }
  subject.prompt = prompt_for(subject.book, {}, text_of(engine)).ids;
  if (answer) {
    subject.selection = engine.tokenizer().encode_plain(*answer);
  } else {
    const Completion written =
        co_await complete(engine, {.prompt = subject.prompt, .dials = {.max_tokens = max_tokens}});
    subject.selection = written.words();
  }
  if (subject.selection.empty())
    throw Error(
        Error::Kind::kBadInput,
        answer ? "The answer is empty." : "The model ends its answer at once. Give an answer to look at.");
  if (rival)
    subject.set_rival(engine.tokenizer().encode_plain(rival->empty() ? "" : subject.moved_spaces + *rival));
  co_return subject;
}

double logprob_of(std::span<const Token> tokens) {
  double bits = 0;
  for (const Token& token : tokens) bits += token.surprise;
  return -bits * std::numbers::ln2;
}

std::string text_of(const TokenIds& ids, const Vocabulary& tokenizer) {
  TextDecoder decoder;
  std::string text;
  for (const TokenId id : ids) text += decoder.push(tokenizer.bytes(id));
  return text.append(decoder.unfinished());
}

// lab 8 begin: Reading a text is scoring each of its tokens after those before it
Task<ScoredText> score_tokens(Engine& engine, const TokenIds& ids, ScoringWanted wanted) {
  require_text_odds(engine);
  if (ids.empty()) throw Error("The text is empty.");
  if (std::ssize(ids) > engine.info().context)
    throw Error("The text does not fit: it has {} tokens, and the context is {}.", ids.size(),
                engine.info().context);
  ScoredText scored{Guess{.id = ids[0], .label = engine.tokenizer().label(ids[0])}};
  if (ids.size() == 1) co_return scored;
  using enum Reading::Urgency;
  Readout readout = co_await read(engine, {.prompt = {ids[0]},
                                           .given = {ids.begin() + 1, ids.end()},
                                           .odds = true,
                                           .guesses = wanted.guesses,
                                           .urgency = wanted.goes_on ? kWatched : kTrial});
  scored.tokens = std::move(readout.tokens);
  co_return scored;
}
// lab 8 end

Task<ScoredText> score(Engine& engine, Question question, const std::optional<std::string>& answer,
                       const std::optional<std::string>& rival) {
  require_text_odds(engine);
  if (answer) {
    const Subject subject =
        co_await subject_of(engine, std::move(question), answer, Dials().max_tokens, rival);
    std::vector<Readout> readouts = co_await engine.read(readings_for(engine, subject, subject.prompt));
    const auto lead = rival ? std::optional(standing_in(readouts, subject).lead) : std::nullopt;
    co_return ScoredText{.tokens = std::move(readouts[0].tokens), .lead = lead};
  }
  if (rival) throw Error("A rival stands against an answer. Give the answer too.");
  if (question.system)
    throw Error("A system prompt goes with an answer to score. A text by itself gets no template.");
  if (question.text.empty()) throw Error("The text is empty.");
  question.raw = true;
  const TokenIds ids = prompt_for({.question = std::move(question)}, {}, text_of(engine)).ids;
  if (ids.size() == 1)
    throw Error(
        "The text is a single token, and nothing comes before it, so there is nothing to score. Give a "
        "longer text, or an answer.");
  ScoredText scored = co_await score_tokens(engine, ids);
  // A start token is the tokenizer's, and no part of the text.
  if (!engine.tokenizer().start_tokens().empty()) scored.first.reset();
  co_return scored;
}

}  // namespace seeit
