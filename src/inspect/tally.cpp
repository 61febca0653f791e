#include "inspect/tally.h"

#include <cmath>

#include "inspect/sample_counts.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kPublishEvery{250};

// Under XTC there are two funnels, one for each way that its roll can go, and the best of both count.
std::vector<SampleGroup> likeliest_tokens(FunnelInput input, const ExpectedOdds& expected) {
  std::vector<SampleGroup> tokens;
  for (const double roll : {0.0, std::nextafter(1.0, 0.0)}) {
    input.rolls.xtc = roll;
    const Candidates survivors = run_funnel(input).survivors;
    for (const int index : survivors.best(SampleCounts::kMostRows))
      tokens.push_back({.ids = {survivors.id(index)}, .p = expected.p(survivors.id(index))});
  }
  return tokens;
}

}  // namespace

class Tally::Run : public std::enable_shared_from_this<Run> {
 public:
  Run(Engine& engine, Publish publish, int number, const TallyPlan& plan)
      : engine_(engine), publish_(std::move(publish)), number_(number), plan_(plan) {}

  // One token needs no model: the scores are there, and only the dice differ.
  void draw_next_tokens(const Moment& moment, const Replay& replay) {
    FunnelInput input = replay.input();
    const Funnel first = run_funnel(input);
    const ExpectedOdds expected(input, first);
    const std::scoped_lock lock(mutex_);
    counts_.choose_rows(likeliest_tokens(input, expected), plan_.samples);
    for (std::uint32_t sample = 0; std::cmp_less(sample, plan_.samples); ++sample) {
      input.rolls = rolls_for(plan_.seed + sample, moment.written.size());
      const TokenId pick = run_funnel(input).pick;
      counts_.add({pick}, expected.p(pick));
    }
    finish({});
  }

  void draw_answers(const Moment& moment, const Replay& replay) {
    Request request{
        .prompt = moment.prompt,
        .negative_prompt = negative_prompt_for(moment.book, replay.dials, seeit::text_of(engine_)),
        .dials = replay.dials,
        .seed = plan_.seed,
        .written = moment.written,
        .state = replay.state,
        .background = true};
    request.dials.max_tokens = plan_.tokens;
    const std::scoped_lock lock(mutex_);
    try {
      for (int sample = 0; sample < plan_.samples; ++sample, ++request.seed) {
        controls_.push_back(engine_.generate(request, listener()));
      }
      publish();
    } catch (const std::exception& failure) {
      finish(explain(failure));
    }
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    finish({});
  }

 private:
  Listener listener() {
    const auto drawn = std::make_shared<std::pair<TokenIds, double>>(TokenIds{}, 1.0);
    Listener listener;
    listener.on_token = [drawn](const Token& token, const Timing&) {
      drawn->first.push_back(token.id);
      drawn->second *= token.p_expected;
    };
    listener.on_end = [self = shared_from_this(), drawn](const Ending& ending) {
      const std::scoped_lock lock(self->mutex_);
      if (self->finished_) return;
      if (ending.stop == Stop::kError) return self->finish(ending.detail);
      self->counts_.add(drawn->first, drawn->second);
      if (self->counts_.total() == self->plan_.samples) return self->finish({});
      if (Clock::now() - self->published_at_ > kPublishEvery) self->publish();
    };
    return listener;
  }

  void finish(const std::optional<std::string>& error) {
    if (std::exchange(finished_, true)) return;
    for (const auto& control : std::exchange(controls_, {})) control->stop();
    publish(error);
  }

  std::string text_of(const TokenIds& ids) const {
    if (ids.size() == 1) return engine_.tokenizer().label(ids[0]);
    std::string bytes;
    for (const TokenId id : ids) bytes += engine_.tokenizer().bytes(id);
    return show_bytes(bytes);
  }

  std::vector<TallyRow> with_texts(const std::vector<SampleGroup>& groups) const {
    std::vector<TallyRow> rows;
    rows.reserve(groups.size());
    for (const SampleGroup& group : groups)
      rows.push_back({group.ids, text_of(group.ids), group.count, group.p});
    return rows;
  }

  void publish(const std::optional<std::string>& error = {}) {
    const SampleRows rows = counts_.rows();
    published_at_ = Clock::now();
    publish_({.tally = number_,
              .samples = plan_.samples,
              .done = counts_.total(),
              .finished = finished_,
              .error = error,
              .distinct = counts_.distinct(),
              .groups = with_texts(rows.rows),
              .rest = {rows.rest_count, rows.rest_p, with_texts(rows.rest_examples)}});
  }

  Engine& engine_;
  Publish publish_;
  int number_;
  TallyPlan plan_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Control>> controls_;
  SampleCounts counts_;
  bool finished_ = false;
  Clock::time_point published_at_;
};

int Tally::start(const Moment& moment, const Replay& replay, const TallyPlan& plan) {
  if (plan.samples < 1 || plan.samples > TallyPlan::kMaxSamples || plan.tokens < 1 ||
      plan.tokens > TallyPlan::kMaxTokens) {
    throw Error("Draw 1 to {} samples of 1 to {} tokens.", TallyPlan::kMaxSamples, TallyPlan::kMaxTokens);
  }
  if (const Abilities& can = engine_.info().abilities; can.scores_on_request && plan.tokens > 1)
    throw Error(
        "Longer samples need every token's score at each step, and {} gives it for one token at a time.",
        can.label);
  const std::scoped_lock lock(mutex_);
  if (run_) run_->stop();
  run_ = std::make_shared<Run>(engine_, publish_, ++last_number_, plan);
  if (plan.tokens == 1) {
    run_->draw_next_tokens(moment, replay);
  } else {
    run_->draw_answers(moment, replay);
  }
  return last_number_;
}

void Tally::stop() {
  const std::scoped_lock lock(mutex_);
  if (run_) run_->stop();
}

}  // namespace seeit
