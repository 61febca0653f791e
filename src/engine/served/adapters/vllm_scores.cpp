#include "engine/served/adapters/vllm_scores.h"

#include <boost/json/parse_into.hpp>
#include <charconv>
#include <cmath>
#include <numbers>
#include <set>

namespace seeit {
namespace {

Error no_scores_from_vllm() {
  return Error("This vLLM did not report the scores that it was asked for.");
}

// Boost's reader fills whatever looks like a map, and this one spares it the look-ups.
struct ScoresByName : std::vector<std::pair<std::string, float>> {
  using key_type = std::string;
  using mapped_type = float;

  std::pair<iterator, bool> emplace(value_type item) { return {insert(end(), std::move(item)), true}; }
  std::pair<iterator, bool> emplace(std::string key, float value) { return emplace({std::move(key), value}); }
};

}  // namespace

TokenId vllm_token_id(std::string_view name) {
  constexpr std::string_view kPrefix = "token_id:";
  TokenId id = -1;
  if (name.starts_with(kPrefix)) std::from_chars(name.data() + kPrefix.size(), name.data() + name.size(), id);
  if (id < 0) throw Error("vLLM sent a token without its id. Version 0.10 or later is needed.");
  return id;
}

std::string VllmScores::ask(const TokenIds& tokens, const Json& fields) const {
  Json body = {{"model", model_},         {"prompt", tokens},
               {"max_tokens", 1},         {"temperature", 0},
               {"stream", false},         {"ignore_eos", true},
               {"repetition_penalty", 1}, {"return_tokens_as_token_ids", true}};
  body.update(fields);
  return connection_.post_and_wait("/v1/completions", body);
}

// The list is read straight from the reply, since a tree of 150,000 members takes seconds to build.
BestScores VllmScores::reported(const TokenIds& tokens, int count) const {
  const std::string reply = ask(tokens, {{"logprobs", count}});
  const std::size_t start = reply.find('{', reply.find(R"("top_logprobs")"));
  if (start == std::string::npos) throw no_scores_from_vllm();
  ScoresByName listed;
  boost::json::parser_for<ScoresByName> reader(boost::json::parse_options(), &listed);
  boost::system::error_code failure;
  reader.write_some(false, &reply[start], reply.size() - start, failure);
  if (failure || listed.empty()) throw no_scores_from_vllm();

  BestScores scores;
  scores.best.reserve(listed.size());
  for (const auto& [name, score] : listed) scores.best.emplace_back(vllm_token_id(name), score);
  const auto score_of = &decltype(scores.best)::value_type::second;
  if (!std::ranges::is_sorted(scores.best, std::greater{}, score_of))
    std::ranges::stable_sort(scores.best, std::greater{}, score_of);
  double sum = 0;
  for (const auto& [id, score] : scores.best) sum += std::exp(score - scores.best.front().second);
  scores.total = scores.best.front().second + std::log(sum);
  return scores;
}

// Each position maps ids to their log-odds and ranks: the best few, and the text's own token.
std::vector<Token> VllmScores::of_text(const TokenIds& tokens, std::size_t count) const {
  const Json reply = parse_json(ask(tokens, {{"prompt_logprobs", kTopGuesses}}), "vLLM's reply");
  const Json& choices = list_field(reply, "choices");
  const Json& positions = member(choices.empty() ? reply : choices[0], "prompt_logprobs");
  if (!positions.is_array() || positions.size() != tokens.size()) throw no_scores_from_vllm();
  std::vector<Token> scored;
  for (std::size_t at = tokens.size() - count; at < tokens.size(); ++at) {
    const Json& own = member(positions[at], std::to_string(tokens[at]));
    if (!own.is_object()) throw no_scores_from_vllm();
    Token& token = scored.emplace_back();
    token.id = tokens[at];
    token.rank = field(own, "rank", 0);
    token.surprise = -field<double>(own, "logprob") / std::numbers::ln2;
    for (const auto& guess : positions[at].items())
      token.top.push_back({.id = vllm_token_id("token_id:" + guess.key()),
                           .p = std::exp(field<double>(guess.value(), "logprob"))});
    std::ranges::stable_sort(token.top, std::greater{}, &Guess::p);
    token.top.resize(std::min<std::size_t>(token.top.size(), kTopGuesses));
  }
  return scored;
}

// vLLM reports no odds after its sampler, but a greedy pick between two tokens says which scored more. A vast
// penalty pins the prompt's last token to 0. The bias at which another token ties with it is minus that
// token's score, and each request halves the range in which that bias can lie.
double VllmScores::level(const TokenIds& tokens, const BestScores& log_odds, int halvings) const {
  constexpr double kStrongestBias = 100;
  constexpr double kPenalty = 1 << 20;
  const std::set<TokenId> penalised(tokens.begin(), tokens.end());
  const auto gauge = std::ranges::find_if(
      log_odds.best, [&](const auto& token) { return !penalised.contains(token.first); });
  if (gauge == log_odds.best.end()) throw no_scores_from_vllm();
  const auto beats_zero = [&](double bias) {
    const Json biases = {{std::to_string(tokens.back()), kStrongestBias},
                         {std::to_string(gauge->first), bias}};
    const Json reply = parse_json(ask(tokens, {{"allowed_token_ids", {tokens.back(), gauge->first}},
                                               {"logit_bias", biases},
                                               {"repetition_penalty", kPenalty},
                                               {"logprobs", 0}}),
                                  "vLLM's reply");
    const Json& choices = list_field(reply, "choices");
    const auto picked =
        field<std::vector<std::string>>(member(choices.empty() ? reply : choices[0], "logprobs"), "tokens");
    return !picked.empty() && vllm_token_id(picked[0]) == gauge->first;
  };
  double low = -kStrongestBias;
  double high = kStrongestBias;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (beats_zero(middle) ? high : low) = middle;
  }
  if (low == -kStrongestBias || high == kStrongestBias)
    throw Error("This model's scores lie too far from 0 to be measured through vLLM.");
  return -(low + high) / 2 - gauge->second;
}

}  // namespace seeit
