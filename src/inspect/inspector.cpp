#include "inspect/inspector.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "inspect/token_search.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr int kModelGuesses = 8;
constexpr int kSurvivorGuesses = 5;
constexpr int kDiceSegments = 12;
constexpr std::size_t kLeadInTokens = 3;
constexpr std::size_t kMaxChargedTokens = 24;
constexpr double kLeastDrift = 0.001;

class Inspector {
 public:
  Inspector(const Replay& replay, const Vocabulary& tokenizer)
      : replay_(replay), tokenizer_(tokenizer), all_(*replay.scores), funnel_(run_funnel(replay.input())) {}

  Inspection describe(const Moment& moment, const std::string& search) {
    const TokenIds listed = listed_tokens(moment.token->id);
    const std::vector<FoundToken> found = search_tokens(tokenizer_, all_.size(), search, *replay_.scores);
    for (const TokenId id : listed) trails_[id];
    for (const FoundToken& match : found) trails_[match.id];
    follow_trails();

    Inspection inspection{.position = moment.written.size(),
                          .vocabulary = all_.size(),
                          .as_written = replay_.dials == moment.dials,
                          .matches_stored = all_.p(moment.token->id) == moment.token->p,
                          .written = moment.token->id,
                          .pick = funnel_.pick,
                          .stages = funnel_.stages,
                          .rest = rest(listed)};
    if (!replay_.dials.greedy()) inspection.dice = dice();
    for (const TokenId id : listed) inspection.guesses.push_back(guess(id));
    for (const FoundToken& match : found) {
      FollowedGuess& row = inspection.found.emplace_back(guess(match.id));
      for (const TokenId piece : match.spelling) row.spelling.push_back(tokenizer_.label(piece));
    }
    return inspection;
  }

 private:
  struct Trail {
    std::vector<double> odds;  // These are the token's odds after each stage.
    std::optional<std::string_view> cut_by;
  };

  // Lists the model's best guesses, the best after the dials and the picked tokens, in the model's order.
  TokenIds listed_tokens(TokenId written) const {
    TokenIds ids = all_.best(kModelGuesses);
    for (const int index : funnel_.survivors.best(kSurvivorGuesses))
      ids.push_back(funnel_.survivors.id(index));
    ids.insert(ids.end(), {funnel_.pick, written});
    if (!replay_.struck.empty()) ids.push_back(replay_.struck.front());
    std::ranges::sort(ids, {}, [&](TokenId id) { return std::pair(-all_.score(id), id); });
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

  // Which tokens to follow is known only once the funnel has run, so it runs a second time.
  void follow_trails() {
    run_funnel(replay_.input(), [&](const StageReport& report, const Candidates& candidates) {
      for (auto& [id, trail] : trails_) {
        const auto index = candidates.find(id);
        trail.odds.push_back(index ? candidates.p(*index) : 0);
        if (!index && !trail.cut_by) trail.cut_by = report.name;
      }
    });
  }

  std::string history_text(std::size_t begin, std::size_t end) const {
    std::string bytes;
    for (std::size_t at = begin; at < end; ++at) bytes += tokenizer_.bytes(replay_.history[at]);
    return show_bytes(bytes);
  }

  std::vector<ChargedText> charges(TokenId id) const {
    std::vector<ChargedText> list;
    for (const StageReport& report : funnel_.stages) {
      const auto charge = std::ranges::find(report.charges, id, &Charge::id);
      if (charge == report.charges.end()) continue;
      const std::size_t begin =
          std::max(charge->begin, charge->end - std::min(charge->end, kMaxChargedTokens));
      const auto in_answer = [&](std::size_t at) {
        return std::ptrdiff_t(at) - std::ptrdiff_t(replay_.prompt_length);
      };
      list.push_back({.stage = report.name,
                      .amount = charge->amount,
                      .count = charge->count,
                      .begin = in_answer(charge->begin),
                      .end = in_answer(charge->end),
                      .lead_in = history_text(begin - std::min(begin, kLeadInTokens), begin),
                      .text = history_text(begin, charge->end)});
    }
    return list;
  }

  FollowedGuess guess(TokenId id) const {
    const Trail& trail = trails_.at(id);
    return {.id = id,
            .text = tokenizer_.label(id),
            .rank = all_.rank_of(id),
            .score = all_.score(id),
            .p = all_.p(id),
            .p_after = funnel_.p(id),
            .p_by_stage = trail.odds,
            .cut_by = trail.cut_by,
            .charges = charges(id)};
  }

  OtherGuesses rest(const TokenIds& listed) const {
    double p = 1;
    double p_after = 1;
    int kept = funnel_.survivors.size();
    for (const TokenId id : listed) {
      p -= all_.p(id);
      p_after -= funnel_.p(id);
      if (funnel_.survivors.find(id)) --kept;
    }
    return {.count = all_.size() - static_cast<int>(listed.size()),
            .kept = kept,
            .p = std::max(p, 0.0),
            .p_after = kept > 0 ? std::max(p_after, 0.0) : 0.0};
  }

  DiceRoll dice() const {
    std::vector<TokenOdds> segments;
    for (const int index : funnel_.survivors.best(kDiceSegments)) {
      const TokenId id = funnel_.survivors.id(index);
      segments.push_back({.id = id, .text = tokenizer_.label(id), .p = funnel_.p(id)});
    }
    return {.roll = replay_.rolls.dice,
            .pick_start = funnel_.pick_start,
            .pick_end = funnel_.pick_start + funnel_.p(funnel_.pick),
            .segments = std::move(segments)};
  }

  const Replay& replay_;
  const Vocabulary& tokenizer_;
  Candidates all_;  // It holds the whole vocabulary, so an index is an id.
  Funnel funnel_;
  std::map<TokenId, Trail> trails_;
};

double drift_of(const Token& token, const Candidates& now) {
  double most = 0;
  for (const Guess& guess : token.top) {
    if (guess.id < now.size()) most = std::fmax(most, std::abs(now.p(guess.id) - guess.p));
  }
  return most;
}

// Our own rolls are not the server's, so none is shown.
Inspection inspect_servers_pick(const Engine& engine, Replay replay, const Moment& moment,
                                const InspectionPlan& plan) {
  replay.rolls = {.dice = 0, .xtc = plan.xtc_cuts ? 0 : std::nextafter(1.0, 0.0)};
  Inspection inspection = inspect(moment, replay, plan.search, engine.tokenizer());
  inspection.as_written = usable_dials(plan.dials, engine.info()) == moment.dials;
  const double xtc_chance = replay.dials.xtc_probability;
  const ServersPick served{.drift = drift_of(*moment.token, Candidates(*replay.scores)),
                           .rolled = !replay.dials.greedy(),
                           .xtc_is_open = xtc_chance > 0 && xtc_chance < 1};
  inspection.served = served;
  inspection.matches_stored = served.drift < kLeastDrift;
  inspection.dice.reset();
  if (served.rolled) inspection.pick = inspection.written;
  for (StageReport& stage : inspection.stages) {
    if (stage.name == "xtc") stage.value.reset();
  }
  return inspection;
}

}  // namespace

Inspection inspect(const Moment& moment, const Replay& replay, const std::string& search,
                   const Vocabulary& tokenizer) {
  return Inspector(replay, tokenizer).describe(moment, search);
}

Task<AnyInspection> inspect_as_able(const Engine& engine, Replayer& replayer, const Moment& moment,
                                    const InspectionPlan& plan) {
  const ModelInfo& info = engine.info();
  if (!engine.reads().has_cheap_scores() && !(engine.reads().has_scores() && plan.whole))
    co_return inspect_partly(moment, usable_dials(plan.dials, info), info);
  Replay replay = co_await replayer.replay(moment, plan.dials);
  if (info.abilities.own_sampler) co_return inspect_servers_pick(engine, std::move(replay), moment, plan);
  co_return inspect(moment, replay, plan.search, engine.tokenizer());
}

}  // namespace seeit
