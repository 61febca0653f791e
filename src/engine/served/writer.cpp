#include "engine/served/writer.h"

#include <cmath>

#include "format/read_calls.h"
#include "sampling/top_guesses.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// A token picked by hand takes a request of its own to find its odds, so a longer text gets none.
constexpr std::size_t kMostForcedScored = 16;

Token describe(const News::Heard& heard, const Dials& dials, bool engine_picked, const Adapter& adapter) {
  const HeardVocabulary& vocabulary = adapter.vocabulary();
  std::vector<Guess> guesses = heard.top;
  std::erase_if(guesses, [](const Guess& guess) { return std::isnan(guess.p); });
  std::ranges::stable_sort(guesses, std::greater{}, &Guess::p);
  std::vector<double> odds;
  odds.reserve(guesses.size());
  for (const Guess& guess : guesses) odds.push_back(guess.p);
  const bool pick_is_certain = dials.greedy() && engine_picked;
  const PartialFunnel funnel =
      run_partial_funnel(pick_is_certain ? std::span<const double>() : odds, adapter.info.vocabulary, dials,
                         adapter.info.abilities.orders);

  Token token;
  static_cast<Guess&>(token) = {heard.id, vocabulary.label(heard.id), heard.p,
                                pick_is_certain ? 1 : kUnknown};
  token.rank = 0;
  token.rest = token.rest_after = guesses.empty() ? kUnknown : 1;
  for (std::size_t place = 0; place < guesses.size(); ++place) {
    Guess& guess = guesses[place];
    guess.label = vocabulary.label(guess.id);
    guess.p_after =
        pick_is_certain ? (guess.id == heard.id ? 1 : 0) : funnel.steps.back().odds[place].exact();
    if (guess.id == heard.id) {
      static_cast<Guess&>(token) = guess;
      token.rank = static_cast<int>(place) + 1;
    }
    (place < kTopGuesses ? token.top : token.more).push_back(guess);
    if (place >= kTopGuesses) continue;
    token.rest = std::max(token.rest - guess.p, 0.0);
    token.rest_after -= guess.p_after;
  }
  if (token.rest_after < 1e-6) token.rest_after = 0;
  token.rest_count = std::max(0, adapter.info.vocabulary - static_cast<int>(token.top.size()));
  token.surprise = std::abs(std::log2(token.p));
  token.p_expected = token.p_after;
  return token;
}

void forget_odds_after(Token& token) {
  token.p_after = token.p_expected = token.rest_after = kUnknown;
  for (std::vector<Guess>* guesses : {&token.top, &token.more}) {
    for (Guess& guess : *guesses) guess.p_after = kUnknown;
  }
}

bool ends_inside_a_character(std::span<const TokenId> tokens, const Vocabulary& vocabulary) {
  constexpr std::size_t kMostPieces = 4;
  std::string tail;
  for (const TokenId id : tokens.last(std::min(tokens.size(), kMostPieces))) tail += vocabulary.bytes(id);
  TextDecoder decoder;
  decoder.push(tail);
  return !decoder.unfinished().empty();
}

}  // namespace

ServedWriter::ServedWriter(const Adapter& adapter, Request request, Output output)
    : adapter_(adapter),
      request_(std::move(request)),
      output_(std::move(output)),
      tokens_(request_.prompt),
      transcript_(vocabulary_, request_.prompt, {}, call_style_),
      last_token_at_(request_.asked_at) {
  if (!request_.timing.first_token_ms) request_.timing.cached_tokens.reset();
  if (request_.leash.loop_repeats) loop_watch_.emplace(*request_.leash.loop_repeats);
  for (const TokenId id : request_.written) {
    Token earlier;
    earlier.id = id;
    transcribe(earlier);
  }
}

Ending ServedWriter::run() {
  try {
    if (request_.dials.has_format() && !request_.ends_after_forced) format_.emplace(request_, call_style_);
    write_forced();
    if (!stop_ && request_.ends_after_forced) stop_ = Stop::kTyped;
    while (!stop_ && output_.wanted()) write_on();
  } catch (const std::exception& failure) {
    stop_ = Stop::kError;
    detail_ = explain(failure);
  }
  Ending ending{.stop = stop_.value_or(Stop::kStopped),
                .detail = detail_,
                .text = transcript_.text(),
                .reasoning = transcript_.reasoning(),
                .timing = request_.timing,
                .loop = stop_ == Stop::kLoop ? loop_ : std::nullopt,
                .incomplete = request_.dials.has_format() && stop_ != Stop::kEnd};
  if (call_style_ != nullptr) take_calls(ending, request_.tools, *call_style_);
  return ending;
}

// An engine names only the best guesses, so the odds of any other token stay unknown.
News::Heard ServedWriter::odds_of_next(TokenId id) const {
  News::Heard heard{.id = id};
  if (!adapter_.can_start_inside_a_character() && ends_inside_a_character(tokens_, vocabulary_)) return heard;
  const auto [path, body] = adapter_.request({.tokens = tokens_, .dials = {.max_tokens = 1}});
  const auto take = [&](const Json& chunk) {
    const News news = adapter_.read(chunk, 0);
    if (heard.top.empty() && !news.tokens.empty()) heard.top = news.tokens.front().top;
    return !news.tokens.empty();
  };
  adapter_.connection.stream(path, body, take, output_.wanted);
  const auto same = std::ranges::find_if(heard.top, [&](const Guess& guess) {
    return guess.id == id ||
           (!vocabulary_.bytes(id).empty() && vocabulary_.bytes(guess.id) == vocabulary_.bytes(id));
  });
  if (same != heard.top.end()) heard.id = same->id;
  return heard;
}

void ServedWriter::write_forced() {
  const Abilities& can = adapter_.info.abilities;
  const bool scored = can.odds && can.goes_on && request_.forced.size() <= kMostForcedScored;
  for (const TokenId id : request_.forced) {
    if (stop_ || !output_.wanted()) return;
    add(scored ? odds_of_next(id) : News::Heard{.id = id}, Token::PickedBy::kHand);
  }
}

int ServedWriter::room_left() const {
  return context_for(request_, adapter_.info) - static_cast<int>(tokens_.size());
}

// Makes one request, which runs to the answer's end, or to where the leash closes its reasoning.
void ServedWriter::write_on() {
  Trip trip{.tokens = tokens_,
            .dials = request_.dials,
            .seed = request_.seed,
            .done_reasoning = done_reasoning_,
            .tools = request_.tools};
  trip.dials.max_tokens = std::min(request_.dials.max_tokens - decoded_, room_left());
  const Stop limit = trip.dials.max_tokens == room_left() ? Stop::kContext : Stop::kLength;
  if (trip.dials.max_tokens <= 0) {
    stop_ = limit;
    return;
  }
  const bool first_trip = tokens_.size() == request_.prompt.size();
  int heard = 0;
  std::optional<Stop> its_stop;
  // The leash acts only once a token of reasoning has come, so an answer with no reasoning is left alone.
  const auto over_budget = [&] {
    return heard > 0 && !done_reasoning_ && transcript_.is_over(request_.leash.reasoning_tokens);
  };
  const auto goes_on = [&] { return !stop_ && !over_budget() && heard <= trip.dials.max_tokens; };
  const auto take = [&](const Json& chunk) {
    const News news = adapter_.read(chunk, heard);
    note_counts(news, first_trip);
    if (news.prefill) output_.on_prefill(*news.prefill);
    for (const News::Heard& token : news.tokens) {
      if (!goes_on()) break;
      ++heard;
      add(token, request_.dials.greedy() ? Token::PickedBy::kGreedy : Token::PickedBy::kDice);
    }
    if (news.failure && !stop_) throw Error("{}", *news.failure);
    if (news.stop) its_stop = news.stop;
    return !news.tokens.empty();
  };
  auto [path, body] = adapter_.request(trip);
  if (request_.passed_on.is_object()) body.update(request_.passed_on);
  adapter_.connection.stream(path, body, take, [&] { return goes_on() && output_.wanted(); });

  if (stop_ || !output_.wanted()) return;
  if (over_budget() && !its_stop) return close_reasoning();
  if (!its_stop && goes_on()) {
    throw Error("{}", adapter_.why_cut(std::span(tokens_).subspan(trip.tokens.size()))
                          .value_or("The engine ended its reply in mid-answer, and did not say why."));
  }
  stop_ = its_stop == Stop::kEnd ? Stop::kEnd : limit;
}

void ServedWriter::close_reasoning() {
  done_reasoning_ = true;
  if (!adapter_.info.abilities.goes_on) {
    stop_ = Stop::kLength;
  } else if (const auto closing = transcript_.closing_due(request_.leash.reasoning_tokens)) {
    add(odds_of_next(*closing), Token::PickedBy::kLeash);
  }
}

void ServedWriter::note_counts(const News& news, bool first_trip) {
  Timing& timing = request_.timing;
  if (news.prompt_tokens && first_trip) timing.counted_tokens = news.prompt_tokens;
  if (news.cached_tokens && !timing.cached_tokens)
    timing.cached_tokens = std::min(*news.cached_tokens,
                                    timing.counted_tokens.value_or(static_cast<int>(request_.prompt.size())));
}

void ServedWriter::transcribe(Token& token) {
  const bool was_reasoning = transcript_.is_reasoning();
  transcript_.add(token);
  if (vocabulary_.bytes(token.id).empty() && !vocabulary_.is_special(token.id)) {
    token.part = was_reasoning ? Token::Part::kReasoning : Token::Part::kAnswer;
    token.unfinished = true;
  }
  tokens_.push_back(token.id);
  if (loop_watch_) loop_ = loop_watch_->add(token.text);
}

void ServedWriter::add(const News::Heard& heard, Token::PickedBy picked_by) {
  const Clock::time_point now = Clock::now();
  const double milliseconds =
      std::chrono::duration<double, std::milli>(now - std::exchange(last_token_at_, now)).count();
  const bool engine_picked = picked_by == Token::PickedBy::kGreedy || picked_by == Token::PickedBy::kDice;
  Timing& timing = request_.timing;
  timing.total_ms += milliseconds;
  timing.first_token_ms = timing.first_token_ms.value_or(milliseconds);
  if (engine_picked && decoded_++ > 0) {
    timing.decode_ms += milliseconds;
    ++timing.decoded;
  }

  const bool is_cut_first = is_held() && engine_picked && !adapter_.keeps_own_odds() &&
                            (request_.dials.has_format() || adapter_.info.abilities.own_tokens);
  Token token =
      describe(is_cut_first ? News::Heard{heard.id} : heard, request_.dials, engine_picked, adapter_);
  if (request_.hides_funnel || (call_style_ != nullptr && !request_.dials.greedy())) forget_odds_after(token);
  token.picked_by = picked_by;
  transcribe(token);
  if (format_) format_->add(token, vocabulary_);
  output_.on_token(std::move(token), timing);
  if (auto stop = transcript_.cut_at_stop_string(request_.dials.stop)) {
    stop_ = Stop::kStopString;
    detail_ = *stop;
  } else if (loop_ && engine_picked) {
    stop_ = Stop::kLoop;
  } else if (!engine_picked && vocabulary_.is_special(heard.id) && picked_by == Token::PickedBy::kHand &&
             !vocabulary_.bytes(heard.id).ends_with("think>")) {
    stop_ = Stop::kEnd;
  }
}

}  // namespace seeit
