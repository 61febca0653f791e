#include "roleplay/findings.h"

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

Funnel run_under(const Dials& dials, const FunnelInput& input) {
  return run_funnel({input.scores,
                     dials,
                     input.history,
                     input.prompt_length,
                     {},
                     input.breakers,
                     input.state,
                     input.rolls});
}

Dials without_penalties(Dials dials) {
  dials.repeat_penalty = 1;
  dials.frequency_penalty = dials.presence_penalty = dials.dry_multiplier = 0;
  return dials;
}

bool is_charged(TokenId id, const Funnel& funnel) {
  return std::ranges::any_of(funnel.stages, [&](const StageReport& report) {
    return std::ranges::any_of(report.charges,
                               [&](const Charge& charge) { return charge.id == id && charge.amount > 0; });
  });
}

const Stage& stage_named(std::string_view name) {
  return *std::ranges::find(all_stages(), name, &Stage::name);
}

}  // namespace

SettingReport agreed(SettingReport one, const SettingReport& other) {
  if (one.median_survivors != other.median_survivors) one.median_survivors.reset();
  // A dial is called idle only if it is so in both.
  for (DialEffect& dial : one.dials) {
    const auto same = std::ranges::find(other.dials, dial.name, &DialEffect::name);
    if (same != other.dials.end()) dial.moved = std::max(dial.moved, same->moved);
  }
  std::vector<Finding> findings;
  for (const Finding& finding : one.findings) {
    const auto same = std::ranges::find(other.findings, finding.says, &Finding::says);
    if (same != other.findings.end()) findings.push_back(same->count < finding.count ? *same : finding);
  }
  one.findings = std::move(findings);
  return one;
}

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
  strongest.emplace(
      strength, Example{sighting.answer, sighting.position, sighting.lead_in, sighting.token.label, guess});
  if (strongest.size() > kExamples) strongest.erase(std::prev(strongest.end()));
}

// Each good guess that fell is blamed once: on the penalties if it would not have fallen so far without them,
// and otherwise on the stage that cut it.
SamplerState Findings::add(const Sighting& sighting, const FunnelInput& input) {
  std::vector<Guess> good = sighting.token.top;
  std::erase_if(good, [](const Guess& guess) { return guess.p < kGoodGuess; });
  std::map<TokenId, std::string_view> cut_by;
  const Funnel funnel = run_funnel(input, [&](const StageReport& report, const Candidates& candidates) {
    for (const Guess& guess : good) {
      if (!candidates.find(guess.id)) cut_by.try_emplace(guess.id, report.name);
    }
    if (!candidates.find(sighting.token.id)) cut_by.try_emplace(sighting.token.id, report.name);
  });

  std::optional<Funnel> unpenalised;
  std::set<std::string_view> blamed;
  for (Guess& guess : good) {
    guess.p_after = funnel.p(guess.id);
    if (is_charged(guess.id, funnel) && guess.p - guess.p_after >= kLeastEffect) {
      if (!unpenalised) unpenalised = run_under(without_penalties(input.dials), input);
      if (unpenalised->p(guess.id) - guess.p_after >= kLeastEffect) {
        note_tax(sighting, guess);
        continue;
      }
    }
    if (const auto cut = cut_by.find(guess.id); cut != cut_by.end() && cut->second != "temperature") {
      good_cut_[cut->second].add(guess.p, sighting, guess);
      blamed.insert(cut->second);
    }
  }
  const double p_written = ExpectedOdds(input, funnel).p(sighting.token.id);
  if (const auto cut = cut_by.find(sighting.token.id); cut != cut_by.end() && p_written == 0)
    blamed.insert(cut->second);
  survivors_.push_back(funnel.survivors.size());
  weigh_each_dial(input, funnel, blamed);
  note_pick(sighting, p_written);
  return state_after(input, funnel, sighting.token.id);
}

// A dial had an effect if the final odds differ without it, or if it cut a good guess or the written token.
void Findings::weigh_each_dial(const FunnelInput& input, const Funnel& funnel,
                               const std::set<std::string_view>& blamed) {
  static const Dials off{.temperature = 1};
  for (const DialDefinition& dial : dial_table()) {
    if (dial.stage.empty()) continue;
    Dials without = input.dials;
    std::visit([&](auto member) { without.*member = off.*member; }, dial.member);
    if (without == input.dials) continue;
    DialEffect& effect = effects_.try_emplace(dial.name, DialEffect{dial.name}).first->second;
    ++effect.tokens;
    if (blamed.contains(dial.stage) || odds_moved(funnel, run_under(without, input)) >= kLeastEffect)
      ++effect.moved;
  }
}

void Findings::note_tax(const Sighting& sighting, const Guess& taxed) {
  if (name_tokens_.contains(taxed.id)) {
    taxed_names_.add(taxed.p - taxed.p_after, sighting, taxed);
  } else if (std::ranges::count(kSmallWords, fold_case(trim(taxed.label))) > 0) {
    taxed_small_words_.add(taxed.p - taxed.p_after, sighting, taxed);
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

SettingReport Findings::report() const {
  SettingReport report{.tokens = tokens_};
  const auto add = [&](const char* kind, const Evidence& evidence, std::string_view stage, std::string says) {
    if (evidence.count == 0) return;
    report.findings.push_back({kind, stage, evidence.count, std::move(says)});
    for (const auto& [strength, example] : evidence.strongest)
      report.findings.back().examples.push_back(example);
  };
  for (const auto& [stage, evidence] : good_cut_)
    add("cut", evidence, stage,
        fmt::format("{} cut a guess that the model gave 5% or more", stage_named(stage).label));
  add("taxed_name", taxed_names_, "", "A penalty taxed a name");
  add("taxed_small_word", taxed_small_words_, "", "A penalty taxed a small word or a punctuation mark");
  add("far_tail", far_tail_, "", "A token from the far tail, under 1 in 500, got through");
  add("impossible", impossible_, "", "These dials could not have written the token");

  for (const DialDefinition& dial : dial_table()) {
    if (effects_.contains(dial.name)) report.dials.push_back(effects_.at(dial.name));
  }
  std::vector<int> sorted = survivors_;
  std::ranges::sort(sorted);
  if (!sorted.empty()) report.median_survivors = sorted[sorted.size() / 2];
  return report;
}

}  // namespace seeit
