#include "inspect/tally.h"

#include <cmath>
#include <deque>

#include "engine/complete.h"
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

Task<SampleCounts> draw_next_tokens(const Replay& replay, int samples, std::uint32_t seed) {
  constexpr int kRollsAtOnce = 50;
  FunnelInput input = replay.input();
  const Funnel first = run_funnel(input);
  const ExpectedOdds expected(input, first);
  SampleCounts counts;
  counts.choose_rows(likeliest_tokens(input, expected), samples);
  for (int sample = 0; sample < samples; ++sample) {
    input.rolls = rolls_for(seed + sample, replay.history.size() - replay.prompt_length);
    const TokenId pick = run_funnel(input).pick;
    counts.add({pick}, expected.p(pick));
    if (counts.total() % kRollsAtOnce == 0) co_await Job::give_way();
  }
  co_return counts;
}

Tally::Tally(Engine& engine, Moment moment, Replay replay, const TallyPlan& plan, int number)
    : engine_(engine), moment_(std::move(moment)), replay_(std::move(replay)), plan_(plan), number_(number) {
  if (plan.samples < 1 || plan.samples > TallyPlan::kMaxSamples || plan.tokens < 1 ||
      plan.tokens > TallyPlan::kMaxTokens) {
    throw Error("Draw 1 to {} samples of 1 to {} tokens.", TallyPlan::kMaxSamples, TallyPlan::kMaxTokens);
  }
  if (!engine.reads().has_cheap_scores() && plan.tokens > 1)
    throw Error(
        "Longer samples need every token's score at each step, and {} gives it for one token at a time.",
        engine.info().abilities.label);
}

Task<> Tally::run(std::function<void()> on_progress) {
  if (plan_.tokens == 1) {
    counts_ = co_await draw_next_tokens(replay_, plan_.samples, plan_.seed);
    co_return;
  }
  Request request{.prompt = moment_.prompt,
                  .negative_prompt = negative_prompt_for(moment_.book, replay_.dials, text_of(engine_)),
                  .dials = replay_.dials,
                  .seed = plan_.seed,
                  .tools = tools_in(moment_.book.setup),
                  .prefill = moment_.book.setup[PartKind::kPrefill].text,
                  .written = moment_.written,
                  .state = replay_.state,
                  .background = true};
  request.dials.max_tokens = plan_.tokens;
  std::deque<PendingCompletion> samples;
  for (; std::ssize(samples) < plan_.samples; ++request.seed) samples.emplace_back(engine_, request);

  for (Clock::time_point quiet_until; !samples.empty(); samples.pop_front()) {
    if (Clock::now() > quiet_until) {
      Job::report(1.0 * counts_.total() / plan_.samples);
      on_progress();
      quiet_until = Clock::now() + kPublishEvery;
    }
    const Completion sample = co_await samples.front().get();
    TokenIds ids;
    double p = 1;
    for (const Token& token : sample.tokens) {
      ids.push_back(token.id);
      p *= token.p_expected;
    }
    counts_.add(ids, p);
  }
}

std::vector<TallyRow> Tally::with_texts(const std::vector<SampleGroup>& groups) const {
  const Vocabulary& tokenizer = engine_.tokenizer();
  std::vector<TallyRow> rows;
  for (const auto& [ids, count, p] : groups) {
    std::string bytes;
    for (const TokenId id : ids) bytes += tokenizer.bytes(id);
    rows.push_back({ids, ids.size() == 1 ? tokenizer.label(ids[0]) : show_bytes(bytes), count, p});
  }
  return rows;
}

TallyState Tally::state() const {
  // A text's odds under bans would be a sum over every way of going back to it.
  const SampleRows rows =
      plan_.tokens > 1 && replay_.dials.bans_text() ? counts_.rows_by_count() : counts_.rows();
  return {.tally = number_,
          .samples = plan_.samples,
          .done = counts_.total(),
          .distinct = counts_.distinct(),
          .groups = with_texts(rows.rows),
          .rest = {rows.rest_count, rows.rest_p, with_texts(rows.rest_examples)}};
}

}  // namespace seeit
