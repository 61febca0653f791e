#include "inspect/scoring.h"

#include <cmath>
#include <numbers>
#include <ranges>

#include "book/asking.h"
#include "engine/complete.h"
#include "sampling/candidates.h"

namespace seeit {
namespace {

// A short list costs a server far less than the whole vocabulary, and nearly always holds the token.
Token score_on_request(Engine& engine, const TokenIds& prompt, TokenId id) {
  constexpr int kFirstLook = 2000;
  for (const int count : {kFirstLook, engine.info().vocabulary}) {
    const BestScores scores = engine.scores_on_request()->best_scores(prompt, {count, false});
    const auto found = std::ranges::find(scores.best, id, &std::pair<TokenId, float>::first);
    if (found == scores.best.end()) continue;
    const auto guess = [&](const std::pair<TokenId, float>& one) {
      return Guess{one.first, engine.tokenizer().label(one.first), std::exp(one.second - scores.total)};
    };
    Token token;
    static_cast<Guess&>(token) = guess(*found);
    token.rank = static_cast<int>(found - scores.best.begin()) + 1;
    token.surprise = (scores.total - found->second) / std::numbers::ln2;
    for (const auto& one : scores.best | std::views::take(kTopGuesses)) token.top.push_back(guess(one));
    return token;
  }
  throw Error("{} gives no score for this token.", engine.info().abilities.label);
}

}  // namespace

void require_scoring(const Engine& engine, std::size_t tokens) {
  if (engine.text_scoring() != nullptr) return;
  if (engine.scores_on_request() == nullptr) throw shows_too_little(engine);
  if (tokens != 1)
    throw Error("{} needs a request for each token, so choose a single token.",
                engine.info().abilities.label);
}

std::vector<Token> score_after(Engine& engine, const TokenIds& prompt, const TokenIds& text,
                               TextScoring::Urgency urgency) {
  require_scoring(engine, text.size());
  if (TextScoring* scoring = engine.text_scoring()) return scoring->score_text(prompt, text, urgency);
  return {score_on_request(engine, prompt, text[0])};
}

TokenIds prompt_with(Book book, Question changed, const Engine& engine) {
  book.question = std::move(changed);
  return prompt_for(book, book.window, text_of(engine)).ids;
}

Subject subject_of(Engine& engine, Question question, const std::optional<std::string>& answer,
                   int max_tokens) {
  if (question.text.empty()) throw Error("The text is empty. Give the model some text to start from.");
  Subject subject{.book = {.question = std::move(question)}};
  subject.prompt = prompt_for(subject.book, {}, text_of(engine)).ids;
  if (answer) {
    subject.selection = engine.tokenizer().encode_plain(*answer);
  } else {
    const Completion written =
        complete(engine, {.prompt = subject.prompt, .dials = {.max_tokens = max_tokens}}).get();
    for (const Token& token : written.tokens) subject.selection.push_back(token.id);
    if (written.ending.stop == Stop::kEnd) subject.selection.pop_back();
  }
  if (subject.selection.empty())
    throw Error(
        Error::Kind::kBadInput,
        answer ? "The answer is empty." : "The model ends its answer at once. Give an answer to look at.");
  return subject;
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
ScoredText score_tokens(Engine& engine, const TokenIds& ids, ScoringWanted wanted) {
  TextScoring& scoring = require_text_scoring(engine);
  if (ids.empty()) throw Error("The text is empty.");
  if (std::ssize(ids) > engine.info().context)
    throw Error("The text does not fit: it has {} tokens, and the context is {}.", ids.size(),
                engine.info().context);
  using enum TextScoring::Urgency;
  ScoredText scored{
      Guess{.id = ids[0], .label = engine.tokenizer().label(ids[0])},
      scoring.score_text({ids[0]}, {ids.begin() + 1, ids.end()}, wanted.goes_on ? kWatched : kTrial)};
  // From a server, each position's further guesses would cost a request of their own.
  const bool lists_more = wanted.guesses > kTopGuesses && engine.server() == nullptr;
  for (std::size_t at = 0; lists_more && at < scored.tokens.size(); ++at) {
    Token& token = scored.tokens[at];
    const Position position{std::span(ids).first(at + 1), token.kept};
    const std::vector<float> scores = require_every_score(engine).scores_at({&position, 1});
    const Candidates all(scores);
    const auto best = all.best(wanted.guesses);
    for (const TokenId id : best | std::views::drop(kTopGuesses))
      token.more.push_back({.id = id, .label = engine.tokenizer().label(id), .p = all.p(id)});
  }
  return scored;
}
// lab 8 end

ScoredText score(Engine& engine, Question question, const std::optional<std::string>& answer) {
  TextScoring& scoring = require_text_scoring(engine);
  if (answer) {
    const Subject subject = subject_of(engine, std::move(question), answer);
    return {.tokens = scoring.score_text(subject.prompt, subject.selection, TextScoring::Urgency::kTrial)};
  }
  if (question.system)
    throw Error("A system prompt goes with an answer to score. A text by itself gets no template.");
  if (question.text.empty()) throw Error("The text is empty.");
  question.raw = true;
  ScoredText scored =
      score_tokens(engine, prompt_for({.question = std::move(question)}, {}, text_of(engine)).ids);
  // A start token is the tokenizer's, and no part of the text.
  if (!engine.tokenizer().start_tokens().empty()) scored.first.reset();
  return scored;
}

}  // namespace seeit
