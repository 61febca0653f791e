#include "engine/served/served_reader.h"

#include <boost/scope/defer.hpp>
#include <cmath>
#include <numbers>
#include <ranges>

#include "engine/complete.h"

namespace seeit {
namespace {

// A short list costs a server far less than the whole vocabulary, and nearly always holds the given token.
constexpr int kScoresToFindATokenIn = 2000;

auto place_in(const BestScores& scores, TokenId id) {
  return std::ranges::find(scores.best, id, &std::pair<TokenId, float>::first);
}

Scores by_id(const BestScores& scores, int vocabulary) {
  Scores row{std::vector(vocabulary, std::numeric_limits<float>::quiet_NaN()), scores.total};
  for (const auto& [id, score] : scores.best) row.of_token.at(id) = score;
  return row;
}

}  // namespace

Task<std::vector<Readout>> ServedReader::read(std::vector<Reading> batch) {
  // Any server gives the next token's guesses by writing that token, and can write several at once.
  std::vector<std::optional<PendingCompletion>> next_tokens(batch.size());
  for (std::size_t at = 0; at < batch.size(); ++at) {
    if (batch[at].given.empty() && batch[at].scores == 0)
      next_tokens[at].emplace(engine_, Request{.prompt = batch[at].prompt, .dials = {.max_tokens = 1}});
  }
  std::vector<Readout> readouts(batch.size());
  for (std::size_t at = 0; at < batch.size(); ++at) {
    if (next_tokens[at]) {
      readouts[at].tokens = (co_await next_tokens[at]->get()).tokens;
    } else if (batch[at].scores == 0 && engine_.reads().text_odds) {
      readouts[at].tokens = odds_of_text(batch[at]);
    } else {
      readouts[at] = co_await read_by_position(batch[at]);
    }
  }
  co_return readouts;
}

std::vector<Token> ServedReader::odds_of_text(const Reading& reading) {
  if (reading.urgency != Reading::Urgency::kWatched) {
    Lock lock(traffic_.mutex);
    while (traffic_.watched_trips > 0 && !traffic_.closing) {
      traffic_.changed.wait_for(lock, std::chrono::milliseconds(20));
      Job::throw_if_stopping();
    }
  }
  return adapter_.score_text(reading.prompt, reading.given);
}

Task<Readout> ServedReader::read_by_position(const Reading& reading) {
  require_every_score(engine_);
  const int vocabulary = adapter_.info.vocabulary;
  const ScoresWanted wanted{std::min(reading.scores > 0 ? reading.scores : kScoresToFindATokenIn, vocabulary),
                            reading.scores > 0 && reading.true_level};
  Readout readout;
  TokenIds tokens = reading.prompt;
  for (std::size_t at = 0; at == 0 || at < reading.given.size(); ++at) {
    BestScores scores = co_await best_scores(tokens, wanted);
    const TokenId id = reading.given.empty() ? scores.best.at(0).first : reading.given[at];
    if (place_in(scores, id) == scores.best.end())
      scores = co_await best_scores(tokens, {vocabulary, wanted.true_level});
    if (reading.odds) readout.tokens.push_back(token_in(scores, id));
    if (reading.scores > 0) readout.scores.push_back(by_id(scores, vocabulary));
    tokens.push_back(id);
  }
  co_return readout;
}

Task<BestScores> ServedReader::best_scores(const TokenIds& tokens, ScoresWanted wanted) {
  if (wanted.count < adapter_.info.vocabulary || !wanted.true_level) co_return fetch(tokens, wanted);
  const Turn::Held turn = co_await fetching_all_.take();
  co_return *fetched_.find_or_add(tokens,
                                  [&] { return std::make_shared<BestScores>(fetch(tokens, wanted)); });
}

// Someone is waiting for these, so background work gives way to them.
BestScores ServedReader::fetch(const TokenIds& tokens, ScoresWanted wanted) {
  {
    const Lock lock(traffic_.mutex);
    traffic_.start_watched_trip();
  }
  const boost::scope::defer_guard done([this] {
    const Lock lock(traffic_.mutex);
    --traffic_.watched_trips;
    traffic_.changed.notify_all();
  });
  return adapter_.best_scores(tokens, wanted);
}

Token ServedReader::token_in(const BestScores& scores, TokenId id) const {
  const auto found = place_in(scores, id);
  if (found == scores.best.end())
    throw Error("{} gives no score for this token.", adapter_.info.abilities.label);
  const auto guess = [&](const std::pair<TokenId, float>& one) {
    return Guess{one.first, adapter_.vocabulary().label(one.first), std::exp(one.second - scores.total)};
  };
  Token token;
  static_cast<Guess&>(token) = guess(*found);
  token.rank = static_cast<int>(found - scores.best.begin()) + 1;
  token.surprise = (scores.total - found->second) / std::numbers::ln2;
  for (const auto& one : scores.best | std::views::take(kTopGuesses)) token.top.push_back(guess(one));
  return token;
}

}  // namespace seeit
