#include "server/openai/choice.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace seeit::openai {
namespace {

constexpr double kUnknownLogprob = -9999;  // As OpenAI writes it.

double logprob(const Guess& guess) {
  return guess.p > 0 ? std::log(guess.p) : kUnknownLogprob;
}

Json chat_logprob(const Guess& guess, const std::string& bytes) {
  return {{"token", guess.label},
          {"logprob", logprob(guess)},
          {"bytes", std::vector<unsigned char>(bytes.begin(), bytes.end())}};
}

}  // namespace

Choice::Choice(const Request& request, int index, std::string echo)
    : chat_(request.chat),
      index_(index),
      logprobs_(request.logprobs),
      stops_(request.dials.stop),
      text_(std::move(echo)),
      answer_begin_(text_.size()) {}

void Choice::add(const Token& token, const Vocabulary& tokenizer) {
  const std::scoped_lock lock(mutex_);
  ++tokens_;
  // A text completion has no field for reasoning, so it stays in the text with its tags.
  const bool tag = token.part == Token::Part::kMarker && token.label.ends_with("think>");
  if (chat_ && token.part == Token::Part::kReasoning) reasoning_ += token.text;
  if (chat_ ? token.part != Token::Part::kAnswer : token.part == Token::Part::kMarker && !tag) return;
  if (logprobs_) {
    Said& said = said_.emplace_back(
        Said{token, std::string(tokenizer.bytes(token.id)), {}, text_.size(), characters_});
    for (const auto* guesses : {&token.top, &token.more}) {
      for (const Guess& guess : *guesses | std::views::take(*logprobs_ - std::ssize(said.guesses)))
        said.guesses.emplace_back(guess, tokenizer.bytes(guess.id));
    }
  }
  const std::string& text = tag ? token.label : token.text;
  text_ += text;
  characters_ += count_characters(text);
}

void Choice::end(const Ending& ending) {
  const std::scoped_lock lock(mutex_);
  ending_ = ending;
  if (ending.stop != Stop::kStopString) return;
  text_.resize(std::min(text_.size(), text_.find(ending.detail, std::max(text_taken_, answer_begin_))));
  std::erase_if(said_, [&](const Said& said) { return said.begin >= text_.size(); });
}

std::optional<Ending> Choice::ending() const {
  const std::scoped_lock lock(mutex_);
  return ending_;
}

int Choice::tokens() const {
  const std::scoped_lock lock(mutex_);
  return tokens_;
}

// A whole stop string waits too, since its token comes before the news that it ended the answer.
std::size_t Choice::settled() const {
  std::size_t end = text_.size();
  if (ending_) return end;
  for (const std::string_view stop : stops_) {
    for (std::size_t at = std::max(text_taken_, answer_begin_); at < end; ++at) {
      const std::string_view rest = std::string_view(text_).substr(at, stop.size());
      if (stop.starts_with(rest)) end = at;
    }
  }
  return end;
}

Json Choice::take_logprobs(std::size_t until) {
  if (!logprobs_) return {};
  Json json = chat_ ? Json{{"content", Json::array()}, {"refusal", nullptr}}
                    : Json{{"tokens", Json::array()},
                           {"token_logprobs", Json::array()},
                           {"top_logprobs", Json::array()},
                           {"text_offset", Json::array()}};
  for (; said_taken_ < said_.size() && (said_[said_taken_].begin < until || ending_); ++said_taken_) {
    const Said& said = said_[said_taken_];
    if (chat_) {
      Json& top = json["content"].emplace_back(chat_logprob(said.token, said.bytes))["top_logprobs"] =
          Json::array();
      for (const auto& [guess, bytes] : said.guesses) top.push_back(chat_logprob(guess, bytes));
      continue;
    }
    json["tokens"].push_back(said.token.label);
    json["token_logprobs"].push_back(logprob(said.token));
    json["text_offset"].push_back(said.offset);
    Json& top = json["top_logprobs"].emplace_back(Json{{said.token.label, logprob(said.token)}});
    for (const auto& [guess, bytes] : said.guesses) top[guess.label] = logprob(guess);
  }
  return json;
}

Json Choice::item(Json delta, Json logprobs, bool last) const {
  Json json = {{"index", index_}, {"logprobs", std::move(logprobs)}, {"finish_reason", nullptr}};
  // "length" is the one reason that clients know for a text that was cut short, whatever cut it.
  if (last)
    json["finish_reason"] =
        ending_->stop == Stop::kEnd || ending_->stop == Stop::kStopString ? "stop" : "length";
  if (chat_) {
    json["delta"] = std::move(delta);
  } else {
    json["text"] = field<std::string>(delta, "content", "");
  }
  return json;
}

Json Choice::take() {
  const std::scoped_lock lock(mutex_);
  const std::size_t end = settled();
  const bool first = !std::exchange(opened_, true);
  if (end == text_taken_ && reasoning_.empty() && !(first && chat_) &&
      !(ending_ && said_taken_ < said_.size()))
    return {};
  Json delta = {{"content", text_.substr(text_taken_, end - text_taken_)}};
  if (first) delta["role"] = "assistant";
  if (!reasoning_.empty()) delta["reasoning_content"] = std::exchange(reasoning_, {});
  text_taken_ = end;
  return item(std::move(delta), take_logprobs(end), false);
}

Json Choice::finish() const {
  const std::scoped_lock lock(mutex_);
  return item(Json::object(), {}, true);
}

Json Choice::whole() {
  const std::scoped_lock lock(mutex_);
  Json message = {{"role", "assistant"}, {"content", text_}, {"refusal", nullptr}};
  if (!reasoning_.empty()) message["reasoning_content"] = reasoning_;
  Json json = item(message, take_logprobs(text_.size()), true);
  if (json.erase("delta") > 0) json["message"] = std::move(message);
  return json;
}

}  // namespace seeit::openai
