#include "roleplay/scores_along.h"

#include <cmath>
#include <ranges>

#include "inspect/scoring.h"
#include "roleplay/bounded_scores.h"
#include "roleplay/diagnosis.h"

namespace seeit {
namespace {

constexpr std::size_t kScoredAtOnce = 12;
constexpr int kScoresFetched = 1000;

}  // namespace

// A piece of a character has an id of our own making, which a server cannot be asked about.
bool ScoresAlong::can_ask_about(const TokenIds& ids) const {
  return std::ranges::max(ids) < engine_.info().vocabulary;
}

Task<> ScoresAlong::open(const Answer& answer, const std::string& text) {
  batch_.clear();
  tokens_.clear();
  for (const auto& token : answer.tokens) tokens_.push_back(*token);
  TokenIds ids = answer.written_ids(tokens_.size());
  if (ids.empty() && engine_.reads().has_scores()) ids = engine_.tokenizer().encode_plain(text);
  const std::ptrdiff_t room = std::min<std::ptrdiff_t>(engine_.info().context - std::ssize(answer.prompt_ids),
                                                       DiagnosisPlan::kMaxTokens);
  ids.resize(std::clamp<std::ptrdiff_t>(room, 0, std::ssize(ids)));

  const bool all_kept = !tokens_.empty() && std::ranges::all_of(tokens_, [](const Token& token) {
    return token.kept != nullptr;
  });
  if (engine_.reads().has_cheap_scores() && !all_kept) {
    tokens_.clear();
    if (!ids.empty())
      tokens_ = co_await score_after(engine_, answer.prompt_ids, ids, Reading::Urgency::kBackground);
  } else if (tokens_.empty()) {
    for (const TokenId id : ids) {
      tokens_.emplace_back().id = id;
      tokens_.back().text = show_bytes(engine_.tokenizer().bytes(id));
    }
  }
  if (!latest_.empty() || ids.empty()) co_return;
  latest_ = answer.prompt_ids;
  latest_.insert(latest_.end(), ids.begin(), ids.end() - 1);
}

Task<ScoresAlong::Bounds> ScoresAlong::at(std::size_t at, const TokenIds& history,
                                          std::span<const Dials> settings) {
  if (!engine_.reads().has_cheap_scores()) co_return co_await fetch(tokens_[at], history, settings);
  if (at < batch_begin_ || at >= batch_begin_ + batch_.size()) {
    Reading reading{.prompt = history, .scores = kEveryScore};
    for (const Token& token : std::span(tokens_).subspan(at) | std::views::take(kScoredAtOnce)) {
      reading.given.push_back(token.id);
      reading.kept.push_back(token.kept);
    }
    batch_ = (co_await read(engine_, std::move(reading))).scores;
    batch_begin_ = at;
  }
  co_return Bounds{batch_[at - batch_begin_].of_token};
}

Task<ScoresAlong::Bounds> ScoresAlong::fetch(Token& token, const TokenIds& history,
                                             std::span<const Dials> settings) {
  if (!engine_.reads().has_scores() || !can_ask_about(history) || !can_ask_about({token.id})) co_return {};
  // The first fetch of all also brings every token's text. Top-n-sigma rests on the whole tail.
  const bool all = !std::exchange(has_fetched_, true) || std::ranges::any_of(settings, &Dials::top_n_sigma);
  const auto minds_level = [](const Dials& dials) { return dials.repeat_penalty != 1; };
  const Readout readout = co_await read(engine_, {.prompt = history,
                                                  .given = {token.id},
                                                  .odds = true,
                                                  .scores = all ? kEveryScore : kScoresFetched,
                                                  .true_level = std::ranges::any_of(settings, minds_level)});
  if (token.top.empty() || std::isnan(token.p)) {
    static_cast<Guess&>(token) = readout.tokens[0];
    token.top = readout.tokens[0].top;
  }
  auto [heaped, spread] = bounds_of(readout.scores[0]);
  co_return Bounds{std::move(heaped), std::move(spread)};
}

Task<> ScoresAlong::restore_cache() {
  if (has_fetched_ && !latest_.empty() && can_ask_about(latest_))
    co_await read(engine_, {.prompt = latest_, .scores = 1, .true_level = false});
}

}  // namespace seeit
