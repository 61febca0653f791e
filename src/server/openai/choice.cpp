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
    : chat_(request.chat()),
      form_(request.form),
      index_(index),
      logprobs_(request.logprobs),
      stops_(request.dials.stop),
      call_trigger_(request.call_trigger),
      text_(std::move(echo)),
      answer_begin_(text_.size()) {
  if (!call_trigger_.empty()) stops_.emplace_back(call_trigger_);
}

void Choice::add(const Token& token, const Vocabulary& tokenizer) {
  const Lock lock(mutex_);
  ++tokens_;
  // A text completion has no field for reasoning, so it stays in the text with its tags.
  const bool tag = token.part == Token::Part::kMarker && token.label.ends_with("think>");
  if (chat_ && token.part == Token::Part::kReasoning) reasoning_ += token.text;
  const bool unseen = chat_ ? token.part != Token::Part::kAnswer : token.part == Token::Part::kMarker && !tag;
  // A client that scores its prompt counts the tokens from the end, so an end token must be listed too.
  if (!unseen || scores_prompt_) say(token, unseen ? "" : tag ? token.label : token.text, tokenizer);
}

void Choice::add_prompt(std::string_view text, const ScoredText& prompt, const Vocabulary& tokenizer) {
  const Lock lock(mutex_);
  scores_prompt_ = true;
  text_.clear();
  TextDecoder decoder;
  // The echo is the client's own text, without the start token or the space that a tokenizer may put in.
  std::string all(prompt.first && !tokenizer.is_special(prompt.first->id) ? tokenizer.bytes(prompt.first->id)
                                                                          : "");
  for (const Token& token : prompt.tokens) all += tokenizer.bytes(token.id);
  const auto spaces_before = [](std::string_view some) {
    return std::min(some.find_first_not_of(' '), some.size());
  };
  bool space_was_put_in = spaces_before(all) > spaces_before(text);
  const auto echo = [&](Token token, bool last) REQUIRES(mutex_) {
    std::string spelled = decoder.push(tokenizer.bytes(token.id));
    if (!text.starts_with(spelled) && tokenizer.is_special(token.id)) spelled.clear();
    if (spelled.starts_with(' ') && (std::exchange(space_was_put_in, false) || !text.starts_with(spelled))) {
      spelled.erase(0, 1);
      if (token.label.starts_with(' ')) token.label.erase(0, 1);
    }
    const std::string_view own = last ? text : whole_characters(text, spelled.size());
    text.remove_prefix(own.size());
    say(token, std::string(own), tokenizer);
  };
  Token first;
  static_cast<Guess&>(first) = prompt.first.value_or(Guess());
  first.p = kUnknown;
  echo(first, prompt.tokens.empty());
  for (const Token& token : prompt.tokens) echo(token, &token == &prompt.tokens.back());
  answer_begin_ = text_.size();
}

void Choice::say(const Token& token, const std::string& text, const Vocabulary& tokenizer) {
  if (logprobs_) {
    Said& said = said_.emplace_back(
        Said{token, std::string(tokenizer.bytes(token.id)), {}, text_.size(), characters_});
    for (const auto* guesses : {&token.top, &token.more}) {
      for (const Guess& guess : *guesses | std::views::take(*logprobs_ - std::ssize(said.guesses)))
        said.guesses.emplace_back(guess, tokenizer.bytes(guess.id));
    }
  }
  text_ += text;
  characters_ += count_characters(text);
}

void Choice::end(const Ending& ending) {
  const Lock lock(mutex_);
  ending_ = ending;
  if (ending.stop != Stop::kStopString && ending.calls.empty()) return;
  const std::string_view cut = ending.calls.empty() ? ending.detail : call_trigger_;
  text_.resize(std::min(text_.size(), text_.find(cut, std::max(text_taken_, answer_begin_))));
  if (!scores_prompt_)
    std::erase_if(said_, [end = text_.size()](const Said& said) { return said.begin >= end; });
}

std::optional<Ending> Choice::ending() const {
  const Lock lock(mutex_);
  return ending_;
}

int Choice::tokens() const {
  const Lock lock(mutex_);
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

Json Choice::take_calls() {
  Json calls;
  for (; ending_ && calls_taken_ < ending_->calls.size(); ++calls_taken_) {
    const auto& [id, name, arguments] = ending_->calls[calls_taken_];
    calls.push_back({{"index", calls_taken_},
                     {"id", id},
                     {"type", "function"},
                     {"function", {{"name", name}, {"arguments", arguments}}}});
  }
  return calls;
}

Json Choice::take_logprobs(std::size_t count) {
  if (!logprobs_) return {};
  const bool as_objects = form_ != Form::kText;
  Json json = as_objects ? Json{{"content", Json::array()}, {"refusal", nullptr}}
                         : Json{{"tokens", Json::array()},
                                {"token_logprobs", Json::array()},
                                {"top_logprobs", Json::array()},
                                {"text_offset", Json::array()}};
  for (; count > 0 && said_taken_ < said_.size(); --count, ++said_taken_) {
    const Said& said = said_[said_taken_];
    if (as_objects) {
      Json& top = json["content"].emplace_back(chat_logprob(said.token, said.bytes))["top_logprobs"] =
          Json::array();
      for (const auto& [guess, bytes] : said.guesses) top.push_back(chat_logprob(guess, bytes));
      continue;
    }
    json["tokens"].push_back(said.token.label);
    json["text_offset"].push_back(said.offset);
    if (scores_prompt_ && said_taken_ == 0) {  // Nothing came before the first token, so it has no odds.
      for (const char* list : {"token_logprobs", "top_logprobs"}) json[list].push_back(nullptr);
      continue;
    }
    json["token_logprobs"].push_back(logprob(said.token));
    Json& top = json["top_logprobs"].emplace_back(Json{{said.token.label, logprob(said.token)}});
    for (const auto& [guess, bytes] : said.guesses) top[guess.label] = logprob(guess);
  }
  return json;
}

Json Choice::item(Json delta, Json logprobs, bool last) const {
  if (form_ == Form::kLlama) return llama_item(field<std::string>(delta, "content", ""), logprobs, last);
  Json json = {{"index", index_}, {"logprobs", std::move(logprobs)}, {"finish_reason", nullptr}};
  // "length" is the one reason that clients know for a text that was cut short, whatever cut it.
  if (last) {
    const bool is_whole =
        (ending_->stop == Stop::kEnd || ending_->stop == Stop::kStopString) && !ending_->incomplete;
    json["finish_reason"] = !ending_->calls.empty() ? "tool_calls" : is_whole ? "stop" : "length";
  }
  if (chat_) {
    json["delta"] = std::move(delta);
  } else {
    json["text"] = field<std::string>(delta, "content", "");
  }
  return json;
}

Json Choice::llama_item(const std::string& text, const Json& logprobs, bool last) const {
  Json json = {{"index", index_}, {"content", text}, {"stop", last}};
  if (!logprobs.is_null()) json["completion_probabilities"] = logprobs["content"];
  if (!last) return json;
  const bool by_word = ending_->stop == Stop::kStopString && !ending_->incomplete;
  json.update({{"stop_type", by_word                       ? "word"
                             : ending_->stop == Stop::kEnd ? "eos"
                                                           : "limit"},
               {"stopping_word", by_word ? ending_->detail : ""},
               {"tokens_predicted", tokens_}});
  return json;
}

Json Choice::take() {
  const Lock lock(mutex_);
  std::size_t end = settled();
  // With odds, each chunk holds one whole token, since SillyTavern reads only a chunk's first.
  bool has_token = said_taken_ < said_.size();
  if (has_token) {
    const std::size_t token_end =
        said_taken_ + 1 < said_.size() ? std::min(said_[said_taken_ + 1].begin, text_.size()) : text_.size();
    has_token = token_end <= end;
    end = has_token ? token_end : text_taken_;
  }
  const bool first = !std::exchange(opened_, true);
  if (end == text_taken_ && !has_token && reasoning_.empty() && !(first && chat_)) {
    Json calls = take_calls();
    return calls.empty() ? Json() : item({{"tool_calls", std::move(calls)}}, {}, false);
  }
  Json delta = {{"content", text_.substr(text_taken_, end - text_taken_)}};
  if (first) delta["role"] = "assistant";
  if (!reasoning_.empty()) delta["reasoning_content"] = std::exchange(reasoning_, {});
  text_taken_ = end;
  return item(std::move(delta), take_logprobs(has_token ? 1 : 0), false);
}

Json Choice::finish() const {
  const Lock lock(mutex_);
  return item(Json::object(), {}, true);
}

Json Choice::whole() {
  const Lock lock(mutex_);
  Json message = {{"role", "assistant"}, {"content", text_}, {"refusal", nullptr}};
  if (!reasoning_.empty()) message["reasoning_content"] = reasoning_;
  for (Json& call : take_calls()) {
    call.erase("index");
    message["tool_calls"].push_back(std::move(call));
    if (trim(text_).empty()) message["content"] = nullptr;
  }
  Json json = item(message, take_logprobs(said_.size()), true);
  if (json.erase("delta") > 0) json["message"] = std::move(message);
  return json;
}

}  // namespace seeit::openai
