#include "inspect/probe.h"

#include <cmath>

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kPublishEvery{500};

}  // namespace

struct Probe::Trial {
  int length = 0;
  std::optional<double> depth;
  double begin = 0;  // The shares of the whole probe's work that are done before it and after it.
  double end = 0;
  bool is_last = false;
};

// The book without the fact runs first. The others then share its start, up to where the fact stands. A
// trial's work is the tokens that are not in the cache by then, weighed by how far in they are.
std::vector<Probe::Trial> Probe::trials_up_to(int longest, double attention_share) {
  const auto work_to = [&](double tokens) { return tokens + attention_share * tokens * tokens / 2; };
  std::vector<Trial> trials;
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
  for (Trial& trial : trials) {
    trial.begin /= total;
    trial.end /= total;
  }
  trials.back().is_last = true;
  return trials;
}

int Probe::start(const ProbePlan& plan) {
  if (const Abilities& can = engine_.info().abilities; !can.odds || !can.goes_on)
    throw Error("The probe needs the odds after a prefill, which {} does not give.", can.label);
  const int context = engine_.info().context;
  if (plan.longest < ProbePlan::kShortest || plan.longest > context) {
    throw Error("The longest book must have from {} tokens to the model's context of {}, not {}.",
                ProbePlan::kShortest, context, plan.longest);
  }
  const auto books = std::make_shared<const ProbeBooks>(plan.fact, counter_);
  const Lock lock(mutex_);
  finish(state_.number, std::nullopt);
  state_ = {.number = state_.number + 1, .plan = plan, .word = books->word()};
  publish_(state_);
  for (const Trial& trial : trials_up_to(plan.longest, engine_.info().attention_share))
    jobs_.add(job_for(trial, books, state_.number));
  return state_.number;
}

void Probe::stop() {
  const Lock lock(mutex_);
  finish(state_.number, std::nullopt);
}

BackgroundJob Probe::job_for(const Trial& trial, const std::shared_ptr<const ProbeBooks>& books, int number) {
  const auto point = std::make_shared<ProbePoint>(ProbePoint{.length = trial.length, .depth = trial.depth});
  BackgroundJob job;
  job.prepare = [trial, books, point] {
    Request request{.prompt = books->prompt(trial.length, trial.depth),
                    .forced = books->recalled(),
                    .ends_after_forced = true};
    point->tokens = static_cast<int>(request.prompt.size());
    return request;
  };
  job.on_prefill = [this, trial, number, from = std::optional<int>()](const Prefill& prefill) mutable {
    from = from.value_or(prefill.done);
    const double share = 1.0 * (prefill.done - *from) / std::max(1, prefill.total - *from);
    report_progress(number, std::lerp(trial.begin, trial.end, share));
  };
  job.finish = [this, trial, number, point](const Completion& scored) {
    double bits = 0;
    for (const Token& token : scored.tokens) bits += token.surprise;
    point->p = std::exp2(-bits);
    if (!scored.tokens.at(0).top.empty()) point->favourite = scored.tokens[0].top[0].label;
    add_point(number, trial, *point);
  };
  job.fail = [this, number](const std::string& why) {
    const Lock lock(mutex_);
    finish(number, why);
  };
  return job;
}

void Probe::report_progress(int number, double progress) {
  const Lock lock(mutex_);
  if (number != state_.number || state_.finished || Clock::now() - published_at_ < kPublishEvery) return;
  published_at_ = Clock::now();
  state_.progress = progress;
  publish_(state_);
}

void Probe::add_point(int number, const Trial& trial, ProbePoint point) {
  const Lock lock(mutex_);
  if (number != state_.number || state_.finished) return;
  state_.points.push_back(std::move(point));
  state_.progress = trial.end;
  trial.is_last ? finish(number, std::nullopt) : publish_(state_);
}

void Probe::finish(int number, std::optional<std::string> error) {
  if (number != state_.number || std::exchange(state_.finished, true)) return;
  jobs_.cancel();
  state_.error = std::move(error);
  publish_(state_);
}

}  // namespace seeit
