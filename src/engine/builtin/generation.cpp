#include "engine/builtin/generation.h"

#include "engine/builtin/describe_token.h"
#include "format/read_calls.h"
#include "model/transformer.h"

namespace seeit {

Generation::Generation(const Engine& engine, Request request, Listener listener,
                       std::shared_ptr<const Breakers> breakers, std::function<void()> wake_worker)
    : engine_(engine),
      request_(std::move(request)),
      listener_(std::move(listener)),
      breakers_(std::move(breakers)),
      wake_worker_(std::move(wake_worker)),
      watches_(new Watches{{engine.tokenizer(), request_.prompt, engine.info().end_tokens, call_style_}}),
      pacer_(request_.pace, request_.asked_at) {
  background = request_.background;
  trial = request_.trial;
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
  take_up_earlier_tokens();
}

void Generation::take_up_earlier_tokens() {
  if (request_.leash.loop_repeats) watches_->loops.emplace(*request_.leash.loop_repeats);
  if (auto format = engine_.format_for(request_.dials, request_.tools))
    watches_->format.emplace(std::move(format), engine_, request_.prompt, request_.prefill);
  if (request_.dials.bans_text()) bans_.emplace(request_.dials);
  if (watches_->format && !request_.ends_after_forced) {
    FormatWatch trial = *watches_->format;
    for (const TokenId id : std::span(lanes.front().tokens).subspan(request_.prompt.size())) {
      if (trial.add(id); !trial.is_broken()) continue;
      throw Error(
          "The format does not allow {} there, so the answer cannot go on from it. Take the format off "
          "first.",
          excerpt(engine_.tokenizer().label(id)));
    }
  }
  for (const TokenId id : request_.written) {
    Token earlier;
    earlier.id = id;
    watches_->add(earlier);
    if (bans_) bans_->add(earlier);
  }
  if (!bans_) return;
  bans_->excuse();
  before_held_ = std::make_unique<Watches>(*watches_);
}

void Generation::advance() {
  const bool by_hand = new_tokens_ < request_.forced.size();
  std::optional<Token> token = pick();
  if (!token) return end(Stop::kBanned, struck_.back().ban);
  const TokenId id = token->id;
  watches_->add(*token);
  request_.written.push_back(id);
  request_.state = token->state_after;
  if (++new_tokens_ == request_.forced.size() + 1 && !first_pick_ms_)
    first_pick_ms_ = pacer_.so_far(Clock::now());

  // The pick joins the text, and the model's next round starts from there.
  Held& held = held_.emplace_back(Held{*std::move(token)});
  for (Lane& lane : lanes) {
    held.predictions.push_back(std::move(lane.predictions.front()));
    lane.predictions.pop_front();
    if (!by_hand) lane.tokens.push_back(id);
  }

  const std::optional<Reason> reason = reason_to_end(id);
  BanWatch::Finding finding{.token = request_.written.size()};
  if (bans_) {
    bans_->add(held.token);
    by_hand ? bans_->excuse() : void(finding = bans_->look(handed_on(), reason.has_value()));
  }
  if (finding.ban) return go_back(finding.token, *finding.ban);
  hand_on(finding.token - handed_on());
  if (reason) end(reason->stop, reason->detail);
}

// Gives nothing if bans have left no token.
std::optional<Token> Generation::pick() {
  const std::size_t position = request_.written.size();
  const Prediction& prediction = lanes.front().predictions.front();
  const Prediction* negative = request_.dials.guided() ? &lanes.back().predictions.front() : nullptr;
  const TokenMask allowed = watches_->format ? watches_->format->mask() : TokenMask();
  TokenIds struck;
  for (const Struck& attempt : struck_) struck.push_back(attempt.id);

  const FunnelInput input{
      .scores = prediction.scores,
      .dials = request_.dials,
      .history = std::span(lanes.front().tokens).first(request_.prompt.size() + position),
      .prompt_length = request_.prompt.size(),
      .negative_scores = negative != nullptr ? negative->scores : std::span<const float>(),
      .breakers = breakers_.get(),
      .state = request_.state,
      .rolls = rolls_for(request_.seed, position, struck.size()),
      .allowed = allowed,
      .struck = struck};
  std::optional<Funnel> funnel;
  try {
    if (returns_ < kMostReturns) funnel = run_funnel(input);
  } catch (const EveryTokenBanned&) {
    if (struck.empty()) throw;
  }
  if (!funnel) return std::nullopt;

  const bool by_hand = new_tokens_ < request_.forced.size();
  const std::optional<TokenId> closing = watches_->transcript.closing_due(request_.leash.reasoning_tokens);
  const TokenId id = by_hand ? request_.forced[new_tokens_] : closing.value_or(funnel->pick);
  Token token = describe_token(id, input, *funnel, request_, engine_.tokenizer());
  if (closing) token.picked_by = Token::PickedBy::kLeash;
  if (by_hand) token.picked_by = Token::PickedBy::kHand;
  token.kept = prediction.hidden;
  if (negative != nullptr) token.negative_kept = negative->hidden;
  token.struck = std::exchange(struck_, {});
  return token;
}

// Takes back the tokens from `position` on. The first of them may not be picked there again.
void Generation::go_back(std::size_t position, const std::string& ban) {
  constexpr std::size_t kMostBytesKept = 200;
  returns_ = position > furthest_ ? 1 : returns_ + 1;
  furthest_ = std::max(furthest_, position);
  const auto first = held_.begin() + static_cast<std::ptrdiff_t>(position - handed_on());
  std::string text;
  for (auto held = first; held != held_.end(); ++held) text += held->token.text;
  struck_ = std::move(first->token.struck);
  struck_.push_back({first->token.id, std::string(whole_characters(text, kMostBytesKept)), ban});
  request_.state = first->token.state_before;
  for (std::size_t index = 0; index < lanes.size(); ++index)
    lanes[index].take_back(static_cast<int>(held_.end() - first), first->predictions[index]);
  new_tokens_ -= held_.end() - first;
  held_.erase(first, held_.end());
  request_.written.resize(position);
  bans_->keep_first(position);
  watches_ = std::make_unique<Watches>(*before_held_);
  for (Held& held : held_) watches_->add(held.token);
}

void Generation::hand_on(std::size_t count) {
  for (; count > 0; --count) {
    Token token = std::move(held_.front().token);
    held_.pop_front();
    if (before_held_) before_held_->add(token);
    record_time(new_tokens_ - held_.size());
    listener_.on_token(std::move(token), request_.timing);
  }
}

// A swipe parts at the prompt's last token. A follow-up parts after the last whole message, since a template
// may write an earlier answer otherwise than it began it.
void Generation::mark_checkpoints(Lane& lane) const {
  const bool starts_an_answer = request_.written.empty() && request_.dials.max_tokens > 1;
  lane.checkpoints[lane.next_wanted] =
      starts_an_answer ? KeptState::Kind::kBoundary : KeptState::Kind::kBetween;
  for (int length = 1; length <= lane.next_wanted; ++length) {
    if (watches_->transcript.is_end_token(lane.tokens[length - 1]))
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

void Generation::Watches::add(Token& token) {
  transcript.add(token);
  if (format) format->add(token.id);
  if (loops) loop = loops->add(token.text);
}

// `count` tokens have now been handed on. Decoding began with the model's first pick, which bans may have
// held back.
void Generation::record_time(std::size_t count) {
  Timing& timing = request_.timing;
  const double milliseconds = pacer_.lap(Clock::now());
  timing.total_ms += milliseconds;
  if (!timing.first_token_ms) {
    timing.first_token_ms = milliseconds;
    timing.cached_tokens = std::min(lanes.front().reused, static_cast<int>(request_.prompt.size()));
  }
  if (bans_ && count == request_.forced.size() + 1)
    timing.decode_ms += milliseconds - first_pick_ms_.value_or(0);
  if (count > request_.forced.size() + 1) {
    timing.decode_ms += milliseconds;
    ++timing.decoded;
  }
}

std::optional<Generation::Reason> Generation::reason_to_end(TokenId last) {
  Transcript& transcript = watches_->transcript;
  if (transcript.is_end_token(last)) return {{Stop::kEnd}};
  if (auto stop = transcript.cut_at_stop_string(request_.dials.stop)) return {{Stop::kStopString, *stop}};
  if (new_tokens_ < request_.forced.size()) return std::nullopt;
  if (request_.ends_after_forced) return {{Stop::kTyped}};
  if (std::ssize(lanes.front().tokens) >= context_for(request_, engine_.info()) ||
      std::ssize(lanes.back().tokens) >= engine_.info().context) {
    return {{Stop::kContext}};
  }
  if (watches_->loop) return {{Stop::kLoop}};
  if (std::cmp_greater_equal(new_tokens_ - request_.forced.size(), request_.dials.max_tokens))
    return {{Stop::kLength}};
  return std::nullopt;
}

// Tokens that are still held back are dropped.
void Generation::end(Stop stop, std::string detail) {
  if (std::exchange(finished, true)) return;
  const Watches& shown = held_.empty() || !before_held_ ? *watches_ : *before_held_;
  // A stop string cuts the text, so a format cannot have been met. Free words before any call may be cut.
  const bool is_free =
      !request_.dials.has_format() && request_.tools.use.choice != ToolUse::Choice::kRequired;
  Ending ending{.stop = stop,
                .detail = std::move(detail),
                .text = shown.transcript.text(),
                .reasoning = shown.transcript.reasoning(),
                .timing = request_.timing,
                .loop = stop == Stop::kLoop ? shown.loop : std::nullopt};
  if (shown.format && (!is_free || ending.text.find(call_style_->trigger) != std::string::npos))
    ending.incomplete = stop == Stop::kStopString || !shown.format->is_met();
  if (call_style_ != nullptr) take_calls(ending, request_.tools, *call_style_);
  held_.clear();
  listener_.on_end(std::move(ending));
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
