#include "wall/probe.h"

#include <cmath>

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kPublishEvery{500};

struct Trial {
  int length = 0;
  std::optional<double> depth;
  double work = 0;  // The tokens that are not in the cache by then, weighed by how far in they are.
};

// The book without the fact runs first. The others then share its start, up to where the fact stands.
std::vector<Trial> trials_up_to(int longest, double attention_share) {
  const auto work_to = [&](double tokens) { return tokens + attention_share * tokens * tokens / 2; };
  std::vector<Trial> trials;
  for (int length = ProbePlan::kShortest, shorter = 0; shorter < longest; length *= 2) {
    length = std::min(length, longest);
    trials.push_back({length, std::nullopt, work_to(length) - work_to(shorter)});
    for (const double depth : {1.0, 0.75, 0.5, 0.25, 0.0})
      trials.push_back({length, depth, work_to(length) - work_to(depth * length)});
    shorter = length;
  }
  return trials;
}

Json point_for(const Trial& trial, std::size_t tokens, const Completion& scored) {
  double bits = 0;
  for (const Token& token : scored.tokens) bits += token.surprise;
  return {{"length", trial.length},
          {"tokens", tokens},
          {"depth", or_null(trial.depth)},
          {"p", std::exp2(-bits)},
          {"favourite", scored.tokens.at(0).top.empty() ? "" : scored.tokens[0].top[0].label}};
}

}  // namespace

int Probe::start(const ProbePlan& plan) {
  if (const Abilities& can = engine_.info().abilities; !can.odds || !can.goes_on)
    throw Error("The probe needs the odds after a prefill, which {} does not give.", can.label);
  const int context = engine_.info().context;
  if (plan.longest < ProbePlan::kShortest || plan.longest > context) {
    throw Error("The longest book must have from {} tokens to the model's context of {}, not {}.",
                ProbePlan::kShortest, context, plan.longest);
  }
  const ProbeBooks books(plan.fact, counter_);
  stop();
  const std::scoped_lock lock(mutex_);
  const int number = ++last_number_;
  state_ = {{"probe", number},         {"fact", plan.fact}, {"word", books.word()}, {"longest", plan.longest},
            {"points", Json::array()}, {"progress", 0},     {"finished", false},    {"error", nullptr}};
  events_.publish("probe", state_);
  errands_.post([this, books, longest = plan.longest, number] { run(books, longest, number); });
  return number;
}

void Probe::stop() {
  std::unique_lock lock(mutex_);
  errands_.cancel();
  const int number = last_number_;
  lock.unlock();
  publish(number, {{"finished", true}});
}

void Probe::run(const ProbeBooks& books, int longest, int number) {
  const std::vector<Trial> trials = trials_up_to(longest, engine_.info().attention_share);
  double total = 0;
  for (const Trial& trial : trials) total += trial.work;
  double done = 0;
  Json points = Json::array();
  try {
    for (const Trial& trial : trials) {
      const Request request{.prompt = books.prompt(trial.length, trial.depth),
                            .forced = books.recalled(),
                            .ends_after_forced = true};
      std::optional<int> from;
      const auto scored = errands_.run(request, [&](const Prefill& prefill) {
        from = from.value_or(prefill.done);
        const double share = 1.0 * (prefill.done - *from) / std::max(1, prefill.total - *from);
        publish(number, {{"progress", (done + share * trial.work) / total}});
      });
      if (!scored) return;
      points.push_back(point_for(trial, request.prompt.size(), *scored));
      publish(number, {{"progress", (done += trial.work) / total}, {"points", points}});
    }
    publish(number, {{"finished", true}});
  } catch (const std::exception& failure) {
    publish(number, {{"finished", true}, {"error", explain(failure)}});
  }
}

void Probe::publish(int number, const Json& news) {
  const std::scoped_lock lock(mutex_);
  if (number != last_number_ || state_.is_null()) return;
  state_.update(news);
  const bool only_progress = news.size() == 1 && news.contains("progress");
  if (only_progress && Clock::now() - published_at_ < kPublishEvery) return;
  published_at_ = Clock::now();
  events_.publish("probe", state_);
  if (state_["finished"] == true) state_ = nullptr;
}

}  // namespace seeit
