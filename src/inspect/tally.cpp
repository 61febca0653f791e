#include "inspect/tally.h"

#include <algorithm>
#include <map>

#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr std::size_t kShownGroups = 20;
constexpr int kUndrawnGuesses = 5;
constexpr std::chrono::milliseconds kPublishEvery{250};

struct Group {
  int count = 0;
  double p = 1;  // Of these very tokens, after the dials.
};

}  // namespace

class Tally::Run : public std::enable_shared_from_this<Run> {
 public:
  Run(Engine& engine, EventLog& events, int number, const TallyPlan& plan)
      : engine_(engine), events_(events), number_(number), plan_(plan) {}

  // One token needs no model: the scores are there, and only the dice differ.
  void draw_next_tokens(const Moment& moment, const Replay& replay) {
    FunnelInput input = replay.input();
    const Funnel first = run_funnel(input);
    const ExpectedOdds expected(input, first);
    const std::scoped_lock lock(mutex_);
    for (const int index : first.survivors.best(kUndrawnGuesses)) {
      const TokenId id = first.survivors.id(index);
      groups_[{id}].p = expected.p(id);
    }
    for (std::uint32_t sample = 0; std::cmp_less(sample, plan_.samples); ++sample) {
      input.rolls = rolls_for(plan_.seed + sample, moment.written.size());
      const TokenId pick = run_funnel(input).pick;
      count({pick}, expected.p(pick));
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
      self->count(drawn->first, drawn->second);
      if (self->done_ == self->plan_.samples) return self->finish({});
      if (Clock::now() - self->published_at_ > kPublishEvery) self->publish();
    };
    return listener;
  }

  void count(const TokenIds& ids, double p) {
    Group& group = groups_[ids];
    ++group.count;
    group.p = p;
    ++done_;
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

  void publish(const std::optional<std::string>& error = {}) {
    std::vector<std::pair<TokenIds, Group>> sorted(groups_.begin(), groups_.end());
    std::ranges::sort(sorted, std::greater{},
                      [](const auto& entry) { return std::pair(entry.second.count, entry.second.p); });
    const auto distinct =
        std::ranges::count_if(sorted, [](const auto& entry) { return entry.second.count > 0; });
    sorted.resize(std::min(sorted.size(), kShownGroups));

    Json groups = Json::array();
    Group rest{.count = done_};
    for (const auto& [ids, group] : sorted) {
      groups.push_back({{"ids", ids}, {"text", text_of(ids)}, {"count", group.count}, {"p", group.p}});
      rest.count -= group.count;
      rest.p -= group.p;
    }
    published_at_ = Clock::now();
    events_.publish("tally", {{"tally", number_},
                              {"samples", plan_.samples},
                              {"done", done_},
                              {"finished", finished_},
                              {"error", or_null(error)},
                              {"distinct", distinct},
                              {"groups", std::move(groups)},
                              {"rest", {{"count", rest.count}, {"p", std::max(rest.p, 0.0)}}}});
  }

  Engine& engine_;
  EventLog& events_;
  int number_;
  TallyPlan plan_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Control>> controls_;
  std::map<TokenIds, Group> groups_;
  int done_ = 0;
  bool finished_ = false;
  Clock::time_point published_at_;
};

int Tally::start(const Moment& moment, const Replay& replay, const TallyPlan& plan) {
  if (plan.samples < 1 || plan.samples > TallyPlan::kMaxSamples || plan.tokens < 1 ||
      plan.tokens > TallyPlan::kMaxTokens) {
    throw Error("Draw 1 to {} samples of 1 to {} tokens.", TallyPlan::kMaxSamples, TallyPlan::kMaxTokens);
  }
  const std::scoped_lock lock(mutex_);
  if (run_) run_->stop();
  run_ = std::make_shared<Run>(engine_, events_, ++last_number_, plan);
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
