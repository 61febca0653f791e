#include "wall/roleplay/findings.h"

#include <algorithm>
#include <cmath>

#include "sampling/dial_table.h"
#include "sampling/order.h"
#include "sampling/top_guesses.h"

namespace seeit {
namespace {

constexpr double kGoodGuess = 0.05;
constexpr double kFarTail = 0.002;
constexpr double kLeastEffect = 0.01;  // The share of the odds that must move.
constexpr int kGuessesCompared = 32;
constexpr std::size_t kExamples = 4;
constexpr std::array kSmallWords = {"the", "a",  "an",  "and", "of", "to", "in", "is", "i",
                                    "you", "he", "she", "it",  ",",  ".",  "\"", "*"};

// The share of the odds that differs between two funnels. Past the best guesses, the rest counts as one.
double odds_moved(const Funnel& a, const Funnel& b) {
  std::set<TokenId> ids;
  for (const Funnel* funnel : {&a, &b}) {
    for (const int index : funnel->survivors.best(kGuessesCompared)) ids.insert(funnel->survivors.id(index));
  }
  double apart = 0;
  double net = 0;
  for (const TokenId id : ids) {
    apart += std::abs(a.p(id) - b.p(id));
    net += a.p(id) - b.p(id);
  }
  return (apart + std::abs(net)) / 2;
}

const Stage& stage_named(std::string_view name) {
  return *std::ranges::find(all_stages(), name, &Stage::name);
}

}  // namespace

Findings::Findings(const Engine& engine, const std::vector<std::string>& names) : engine_(engine) {
  for (const std::string& name : names) {
    for (const std::string& form : {name, " " + name}) {
      for (const TokenId id : engine.tokenizer().encode_plain(form)) {
        if (trim(engine.tokenizer().bytes(id)).size() > 1) name_tokens_.insert(id);
      }
    }
  }
}

void Findings::Evidence::add(double strength, const Sighting& sighting, const Guess& guess) {
  ++count;
  if (strongest.size() == kExamples && strength <= strongest.rbegin()->first) return;
  strongest.emplace(strength, Json{{"answer", sighting.answer},
                                   {"position", or_null(sighting.position)},
                                   {"lead_in", sighting.lead_in},
                                   {"written", sighting.token.label},
                                   {"text", guess.label},
                                   {"p", guess.p},
                                   {"p_after", guess.p_after}});
  if (strongest.size() > kExamples) strongest.erase(std::prev(strongest.end()));
}

Json Findings::Evidence::examples() const {
  Json list = Json::array();
  for (const auto& [strength, example] : strongest) list.push_back(example);
  return list;
}

SamplerState Findings::add(const Sighting& sighting, const FunnelInput& input) {
  std::vector<Guess> good = sighting.token.top;
  std::erase_if(good, [](const Guess& guess) { return guess.p < kGoodGuess; });
  const Funnel funnel = run_funnel(input, [&](const StageReport& report, const Candidates& candidates) {
    std::erase_if(good, [&](const Guess& guess) {
      const bool cut = !candidates.find(guess.id);
      if (cut && report.name != "temperature")
        good_cut_[report.name].add(guess.p, sighting, {guess.id, guess.label, guess.p, 0});
      // One that a penalty has already pushed down is that penalty's doing.
      const bool demoted = std::ranges::any_of(report.charges, [&](const Charge& charge) {
        return !cut && charge.id == guess.id && candidates.p(*candidates.find(guess.id)) < kGoodGuess;
      });
      return cut || demoted;
    });
  });
  survivors_.push_back(funnel.survivors.size());
  weigh_each_dial(input, funnel);
  note_taxes(sighting, funnel);
  note_pick(sighting, ExpectedOdds(input, funnel).p(sighting.token.id));
  return state_after(input, funnel.p(sighting.token.id));
}

// A dial had an effect if the final odds differ without it. Cutting what a later dial would cut anyway is
// none.
void Findings::weigh_each_dial(const FunnelInput& input, const Funnel& funnel) {
  static const Dials off{.temperature = 1};
  for (const DialDefinition& dial : dial_table()) {
    if (dial.stage.empty()) continue;
    Dials without = input.dials;
    std::visit([&](auto member) { without.*member = off.*member; }, dial.member);
    if (without == input.dials) continue;
    const Funnel other = run_funnel({input.scores,
                                     without,
                                     input.history,
                                     input.prompt_length,
                                     {},
                                     input.breakers,
                                     input.state,
                                     input.rolls});
    Effect& effect = effects_[dial.name];
    ++effect.tokens;
    effect.moved += odds_moved(funnel, other) >= kLeastEffect ? 1 : 0;
  }
}

void Findings::note_taxes(const Sighting& sighting, const Funnel& funnel) {
  for (const Guess& guess : sighting.token.top) {
    const bool charged = std::ranges::any_of(funnel.stages, [&](const StageReport& report) {
      return std::ranges::any_of(
          report.charges, [&](const Charge& charge) { return charge.id == guess.id && charge.amount > 0; });
    });
    const Guess after{guess.id, guess.label, guess.p, funnel.p(guess.id)};
    if (!charged || guess.p < kGoodGuess || guess.p - after.p_after < kLeastEffect) continue;
    if (name_tokens_.contains(guess.id)) taxed_names_.add(guess.p - after.p_after, sighting, after);
    if (std::ranges::count(kSmallWords, fold_case(trim(guess.label))) > 0)
      taxed_small_words_.add(guess.p - after.p_after, sighting, after);
  }
}

void Findings::note_pick(const Sighting& sighting, double p_after) {
  const Token& token = sighting.token;
  ++tokens_;
  const Guess written{token.id, token.label, token.p, p_after};
  if (p_after == 0) {
    impossible_.add(-token.p, sighting, written);
  } else if (token.p < kFarTail) {
    far_tail_.add(-token.p, sighting, written);
  }
}

void Findings::add_partly(const Sighting& sighting, const Dials& dials) {
  std::vector<Guess> guesses = sighting.token.top;
  guesses.insert(guesses.end(), sighting.token.more.begin(), sighting.token.more.end());
  std::erase_if(guesses, [](const Guess& guess) { return std::isnan(guess.p); });
  std::vector<double> odds(guesses.size());
  std::ranges::transform(guesses, odds.begin(), &Guess::p);
  const ModelInfo& info = engine_.info();
  const PartialFunnel funnel = run_partial_funnel(odds, info.vocabulary, dials, info.abilities.orders);
  for (std::size_t place = 0; place < guesses.size() && odds[place] >= kGoodGuess; ++place) {
    const auto cut =
        std::ranges::find_if(funnel.steps, [&](const auto& step) { return step.odds[place].high == 0; });
    if (cut != funnel.steps.end() && cut->name != "temperature")
      good_cut_[cut->name].add(odds[place], sighting,
                               {guesses[place].id, guesses[place].label, odds[place], 0});
  }
  note_pick(sighting, sighting.token.p_after);
}

Json Findings::describe() const {
  Json findings = Json::array();
  const auto add = [&](const char* kind, const Evidence& evidence, std::string_view stage,
                       const std::string& says) {
    if (evidence.count > 0)
      findings.push_back({{"kind", kind},
                          {"stage", stage.empty() ? Json() : Json(stage)},
                          {"count", evidence.count},
                          {"says", says},
                          {"examples", evidence.examples()}});
  };
  for (const auto& [stage, evidence] : good_cut_)
    add("cut", evidence, stage,
        fmt::format("{} cut a guess that the model gave 5% or more", stage_named(stage).label));
  add("taxed_name", taxed_names_, "", "A penalty taxed a name");
  add("taxed_small_word", taxed_small_words_, "", "A penalty taxed a small word or a punctuation mark");
  add("far_tail", far_tail_, "", "A token from the far tail, under 1 in 500, got through");
  add("impossible", impossible_, "", "These dials could not have written the token");

  Json dials = Json::array();
  for (const DialDefinition& dial : dial_table()) {
    if (const auto effect = effects_.find(dial.name); effect != effects_.end())
      dials.push_back(
          {{"name", dial.name}, {"tokens", effect->second.tokens}, {"moved", effect->second.moved}});
  }
  std::vector<int> sorted = survivors_;
  std::ranges::sort(sorted);
  return {{"tokens", tokens_},
          {"median_survivors", sorted.empty() ? Json() : Json(sorted[sorted.size() / 2])},
          {"dials", std::move(dials)},
          {"findings", std::move(findings)}};
}

}  // namespace seeit
