#include "inspect/probe.h"

#include <cmath>

#include "engine/complete.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kReportWithinABookEvery{500};

struct ProbeTrial {
  int length = 0;
  std::optional<double> depth;
  double begin = 0;  // The shares of the whole probe's work that are done before it and after it.
  double end = 0;
};

// The book without the fact runs first. The others then share its start, up to where the fact stands. A
// trial's work is the tokens that are not in the cache by then, weighed by how far in they are.
std::vector<ProbeTrial> trials_up_to(int longest, double attention_share) {
  const auto work_to = [&](double tokens) { return tokens + attention_share * tokens * tokens / 2; };
  std::vector<ProbeTrial> trials;
  double total = 0;
  const auto add = [&](int length, std::optional<double> depth, double cached) {
    trials.push_back({length, depth, total, total + work_to(length) - work_to(cached)});
    total = trials.back().end;
  };
  for (int length = ProbePlan::kShortest, shorter = 0; shorter < longest; length *= 2) {
    length = std::min(length, longest);
    add(length, std::nullopt, shorter);
    for (const double depth : {1.0, 0.75, 0.5, 0.25, 0.0}) add(length, depth, depth * length);
    shorter = length;
  }
  for (ProbeTrial& trial : trials) {
    trial.begin /= total;
    trial.end /= total;
  }
  return trials;
}

}  // namespace

Probe::Probe(Engine& engine, const TokenCounter& counter, const ProbePlan& plan, int number)
    : engine_(engine),
      books_(plan.fact, counter),
      state_{.number = number, .plan = plan, .word = books_.word()} {
  if (const Abilities& can = engine_.info().abilities; !can.odds || !can.goes_on)
    throw Error("The probe needs the odds after a prefill, which {} does not give.", can.label);
  const int context = engine_.info().context;
  if (plan.longest < ProbePlan::kShortest || plan.longest > context) {
    throw Error("The longest book must have from {} tokens to the model's context of {}, not {}.",
                ProbePlan::kShortest, context, plan.longest);
  }
}

Task<> Probe::run(std::function<void()> on_progress) {
  Clock::time_point quiet_until;
  const auto report = [&](double progress) {
    Job::report(state_.progress = progress);
    on_progress();
    quiet_until = Clock::now() + kReportWithinABookEvery;
  };
  for (const ProbeTrial& trial : trials_up_to(state_.plan.longest, engine_.info().attention_share)) {
    report(trial.begin);
    const TokenIds prompt = books_.prompt(trial.length, trial.depth);
    // This is written and not read, since any engine that can go on from a prefill can do that.
    PendingCompletion pending(
        engine_,
        {.prompt = prompt, .forced = books_.recalled(), .ends_after_forced = true, .background = true});
    std::optional<int> from;
    const Completion scored = co_await pending.get([&](const Prefill& prefill) {
      from = from.value_or(prefill.done);
      const double share = 1.0 * (prefill.done - *from) / std::max(1, prefill.total - *from);
      if (Clock::now() > quiet_until) report(std::lerp(trial.begin, trial.end, share));
    });
    double bits = 0;
    for (const Token& token : scored.tokens) bits += token.surprise;
    const std::vector<Guess>& guesses = scored.tokens.at(0).top;
    state_.points.push_back({trial.length, static_cast<int>(prompt.size()), trial.depth, std::exp2(-bits),
                             guesses.empty() ? "" : guesses[0].label});
  }
  state_.progress = 1;
}

}  // namespace seeit
