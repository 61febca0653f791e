#include "engine/builtin/generation.h"

#include "model/transformer.h"

#include <cmath>
#include <numbers>

namespace seeit {

Generation::Generation(const Engine& engine, Request request, Listener listener,
                       std::shared_ptr<const Breakers> breakers, std::function<void()> wake_worker)
    : engine_(engine),
      request_(std::move(request)),
      listener_(std::move(listener)),
      breakers_(std::move(breakers)),
      wake_worker_(std::move(wake_worker)),
      transcript_(engine.tokenizer(), request_.prompt, engine.info().end_tokens),
      pacer_(request_.pace, request_.asked_at) {
  background = request_.background;
  trial = request_.trial;
  if (request_.leash.loop_repeats) loop_watch_.emplace(*request_.leash.loop_repeats);
  lanes.push_back({.tokens = request_.prompt, .trace = request_.trace});
  if (request_.dials.guided()) lanes.push_back({.tokens = request_.negative_prompt});
  for (Lane& lane : lanes) {
    lane.tokens.insert(lane.tokens.end(), request_.written.begin(), request_.written.end());
    lane.next_wanted = static_cast<int>(lane.tokens.size()) - 1;
    // Tokens picked by hand are known in advance, so they can go through the model together.
    lane.tokens.insert(lane.tokens.end(), request_.forced.begin(), request_.forced.end());
    // Nothing will follow a trial's last token.
    if (trial && request_.ends_after_forced && !request_.forced.empty()) lane.tokens.pop_back();
    if (!trial && engine.info().state_bytes > 0) mark_checkpoints(lane);
  }
  hook_into_the_model();
  for (const TokenId id : request_.written) {
    Token earlier;
    earlier.id = id;
    transcribe(earlier);
  }
}

void Generation::advance() {
  const std::size_t position = request_.written.size();
  const Prediction& prediction = lanes.front().predictions.front();
  const Prediction* negative = request_.dials.guided() ? &lanes.back().predictions.front() : nullptr;

  const FunnelInput input{
      .scores = prediction.scores,
      .dials = request_.dials,
      .history = std::span(lanes.front().tokens).first(request_.prompt.size() + position),
      .prompt_length = request_.prompt.size(),
      .negative_scores = negative != nullptr ? negative->scores : std::span<const float>(),
      .breakers = breakers_.get(),
      .state = request_.state,
      .rolls = rolls_for(request_.seed, position)};
  const Funnel funnel = run_funnel(input);

  const bool by_hand = new_tokens_ < request_.forced.size();
  const std::optional<TokenId> closing = transcript_.closing_due(request_.leash.reasoning_tokens);
  const TokenId id = by_hand ? request_.forced[new_tokens_] : closing.value_or(funnel.pick);
  Token token = describe(id, input, funnel);
  if (closing) token.picked_by = Token::PickedBy::kLeash;
  if (by_hand) token.picked_by = Token::PickedBy::kHand;
  token.kept = prediction.hidden;
  if (negative != nullptr) token.negative_kept = negative->hidden;
  transcribe(token);

  // The pick joins the text, and the model's next round starts from there.
  for (Lane& lane : lanes) {
    lane.predictions.pop_front();
    if (!by_hand) lane.tokens.push_back(id);
  }
  request_.written.push_back(id);
  request_.state = token.state_after;
  record_time(by_hand);
  ++new_tokens_;
  listener_.on_token(std::move(token), request_.timing);
  end_if_due(id);
}

Token Generation::describe(TokenId id, const FunnelInput& input, const Funnel& funnel) const {
  const Candidates all(input.scores);
  const auto guess = [&](TokenId which) {
    return Guess{.id = which,
                 .label = engine_.tokenizer().label(which),
                 .p = all.p(which),
                 .p_after = funnel.p(which)};
  };

  Token token;
  static_cast<Guess&>(token) = guess(id);
  token.rest = token.rest_after = 1;
  int other_survivors = funnel.survivors.size();
  for (const int index : all.best(std::max(kTopGuesses, request_.guesses))) {
    if (token.top.size() == kTopGuesses) {
      token.more.push_back(guess(index));
      continue;
    }
    const Guess& top = token.top.emplace_back(guess(index));
    token.rest = std::max(0.0, token.rest - top.p);
    token.rest_after = std::max(0.0, token.rest_after - top.p_after);
    if (funnel.survivors.find(index)) --other_survivors;
  }
  if (other_survivors == 0) token.rest_after = 0;  // Rounding must not leave odds where none are.
  token.rest_count = all.size() - static_cast<int>(token.top.size());
  token.rank = id == token.top[0].id ? 1 : all.rank_of(id);
  token.surprise = std::abs(all.log_p(id)) / std::numbers::ln2;
  if (request_.rival) token.rival_surprise = std::abs(all.log_p(*request_.rival)) / std::numbers::ln2;
  token.picked_by = input.dials.greedy() ? Token::PickedBy::kGreedy : Token::PickedBy::kDice;
  token.p_expected = ExpectedOdds(input, funnel).p(id);
  token.stages = funnel.stages;
  for (StageReport& report : token.stages)
    report.charges = std::vector<Charge>();  // They are large, so the inspector recomputes them.
  token.state_before = input.state;
  token.state_after = state_after(input, token.p_after);
  return token;
}

// A swipe parts at the prompt's last token. A follow-up parts after the last whole message, since a template
// may write an earlier answer otherwise than it began it.
void Generation::mark_checkpoints(Lane& lane) const {
  const bool starts_an_answer = request_.written.empty() && request_.dials.max_tokens > 1;
  lane.checkpoints[lane.next_wanted] =
      starts_an_answer ? KeptState::Kind::kBoundary : KeptState::Kind::kBetween;
  for (int length = 1; length <= lane.next_wanted; ++length) {
    if (transcript_.is_end_token(lane.tokens[length - 1]))
      lane.checkpoints[length] = KeptState::Kind::kBoundary;
  }
}

void Generation::hook_into_the_model() {
  if (const std::string key = request_.edits.key(); !key.empty()) {
    const auto edit = std::make_shared<EditHook>(request_.edits, engine_.model()->config());
    for (Lane& lane : lanes) {
      lane.done.edits = key;
      lane.hooks.push_back(edit);
    }
  }
  Lane& lane = lanes.front();
  if (const std::shared_ptr<Rerun>& rerun = request_.rerun) {
    lane.hooks.push_back(rerun);
    lane.rerun_from = rerun->first_layer();
    lane.most_borrowed = rerun->first_position();
  } else if (request_.recording) {
    lane.hooks.push_back(request_.recording);
    lane.most_borrowed = lane.recorded_from = request_.recording->first();
  }
  if (request_.fresh) lane.most_borrowed = 0;
}

void Generation::transcribe(Token& token) {
  transcript_.add(token);
  if (loop_watch_) loop_ = loop_watch_->add(token.text);
}

void Generation::record_time(bool picked_by_hand) {
  Timing& timing = request_.timing;
  const double milliseconds = pacer_.lap(Clock::now());
  timing.total_ms += milliseconds;
  if (!timing.first_token_ms) {
    timing.first_token_ms = milliseconds;
    timing.cached_tokens = std::min(lanes.front().reused, static_cast<int>(request_.prompt.size()));
  }
  if (!picked_by_hand && new_tokens_ > request_.forced.size()) {
    timing.decode_ms += milliseconds;
    ++timing.decoded;
  }
}

void Generation::end_if_due(TokenId last) {
  if (transcript_.is_end_token(last)) return end(Stop::kEnd);
  if (auto stop = transcript_.cut_at_stop_string(request_.dials.stop)) return end(Stop::kStopString, *stop);
  if (new_tokens_ < request_.forced.size()) return;
  if (request_.ends_after_forced) return end(Stop::kTyped);
  if (std::ssize(lanes.front().tokens) >= context_for(request_, engine_.info()) ||
      std::ssize(lanes.back().tokens) >= engine_.info().context) {
    return end(Stop::kContext);
  }
  if (loop_) return end(Stop::kLoop);
  if (std::cmp_greater_equal(new_tokens_ - request_.forced.size(), request_.dials.max_tokens))
    end(Stop::kLength);
}

void Generation::end(Stop stop, std::string detail) {
  if (std::exchange(finished, true)) return;
  listener_.on_end({.stop = stop,
                    .detail = std::move(detail),
                    .text = transcript_.text(),
                    .reasoning = transcript_.reasoning(),
                    .timing = request_.timing,
                    .loop = stop == Stop::kLoop ? loop_ : std::nullopt});
  listener_ = {};
}

Clock::time_point Generation::poll(Clock::time_point now) {
  if (stopping_) end(Stop::kStopped);
  return pacer_.poll(now);
}

void Generation::report_prefill() {
  // Each token attends to all before it, so the later ones take longer.
  const auto work_to = [&](double tokens) {
    return tokens + engine_.info().attention_share * tokens * tokens / 2;
  };
  Prefill prefill;
  double work_done = 0;
  double work_left = 0;
  for (const Lane& lane : lanes) {
    const int total = static_cast<int>(lane.tokens.size());
    prefill.done += lane.done.size();
    prefill.total += total;
    work_done += work_to(lane.done.size()) - work_to(std::min(lane.reused, lane.done.size()));
    work_left += work_to(total) - work_to(lane.done.size());
  }
  if (work_done > 0) prefill.ms_left = pacer_.so_far(Clock::now()) * work_left / work_done;
  listener_.on_prefill(prefill);
}

void Generation::fail(const std::string& message) {
  end(Stop::kError, message);
}

void Generation::stop() {
  stopping_ = true;
  wake_worker_();
}

void Generation::set_pace(Pace pace) {
  pacer_.set_pace(pace);
  wake_worker_();
}

void Generation::step() {
  pacer_.step();
  wake_worker_();
}

}  // namespace seeit
