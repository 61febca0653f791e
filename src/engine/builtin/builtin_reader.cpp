#include "engine/builtin/builtin_reader.h"

#include <list>

#include "engine/builtin/job.h"
#include "engine/complete.h"

namespace seeit {
namespace {

// One reading on its way through the model.
class BuiltinReading {
 public:
  BuiltinReading(Engine& engine, const Transformer& model, Reading reading)
      : engine_(engine), model_(model), reading_(std::move(reading)) {
    if (reading_.layers) trace_ = std::make_shared<Trace>();
    if (needs_a_pass()) ask_for_the_rest();
  }

  Task<Readout> finish() {
    // An answer stops at an end token, so a text that holds one takes several requests.
    while (pending_) {
      Completion part = co_await pending_->get();
      pending_.reset();
      std::ranges::move(part.tokens, std::back_inserter(tokens_));
      if (tokens_.size() < positions()) ask_for_the_rest();
    }
    Readout readout{.trace = trace_};
    if (reading_.scores > 0) readout.scores = scores_from(trace_ ? trace_->hidden() : hidden_states());
    if (reading_.odds) readout.tokens = std::move(tokens_);
    co_return readout;
  }

 private:
  std::size_t positions() const { return std::max<std::size_t>(reading_.given.size(), 1); }

  bool needs_a_pass() const {
    return reading_.odds || reading_.layers || reading_.recording || reading_.kept.size() != positions() ||
           std::ranges::count(reading_.kept, nullptr) > 0;
  }

  void ask_for_the_rest() {
    const auto rest = reading_.given.begin() + std::ssize(tokens_);
    pending_.emplace(engine_, Request{.prompt = reading_.prompt,
                                      .dials = {.max_tokens = 1},
                                      .guesses = reading_.guesses,
                                      .written = {reading_.given.begin(), rest},
                                      .forced = {rest, reading_.given.end()},
                                      .ends_after_forced = !reading_.given.empty(),
                                      .trace = trace_,
                                      .edits = reading_.edits,
                                      .rival = reading_.rival,
                                      .recording = reading_.recording,
                                      .rerun = reading_.rerun,
                                      .background = reading_.urgency != Reading::Urgency::kWatched,
                                      .trial = reading_.urgency == Reading::Urgency::kTrial});
  }

  std::vector<float> hidden_states() const {
    std::vector<float> states;
    for (std::size_t at = 0; at < positions(); ++at) {
      const KeptPosition& kept = tokens_.empty() ? *reading_.kept[at] : *tokens_[at].kept;
      const std::vector<float>& numbers = dynamic_cast<const HiddenState&>(kept).numbers;
      states.insert(states.end(), numbers.begin(), numbers.end());
    }
    return states;
  }

  // Only weights are read here, so the job does it itself, and a funnel never queues behind a prompt.
  std::vector<Scores> scores_from(std::span<const float> states) const {
    const std::ptrdiff_t vocabulary = model_.config().vocabulary;
    std::vector<float> all(states.size() / model_.config().width * vocabulary);
    ThreadPool this_thread(1);
    model_.score(states, all, this_thread);
    std::vector<Scores> rows;
    for (auto row = all.begin(); row != all.end(); row += vocabulary)
      rows.push_back({{row, row + vocabulary}});
    return rows;
  }

  Engine& engine_;
  const Transformer& model_;
  Reading reading_;
  std::shared_ptr<Trace> trace_;
  std::optional<PendingCompletion> pending_;
  std::vector<Token> tokens_;
};

}  // namespace

Task<std::vector<Readout>> read_builtin(Engine& engine, const Transformer& model,
                                        std::vector<Reading> batch) {
  std::list<BuiltinReading> under_way;
  for (Reading& reading : batch) under_way.emplace_back(engine, model, std::move(reading));
  std::vector<Readout> readouts;
  for (BuiltinReading& reading : under_way) readouts.push_back(co_await reading.finish());
  co_return readouts;
}

}  // namespace seeit
