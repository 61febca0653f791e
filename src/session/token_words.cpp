#include "session/token_words.h"

#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kWordsNamed = 8;

}  // namespace

TokenWords words_in(const Dials& dials, const Vocabulary& vocabulary) {
  TokenWords words;
  for (const TokenId id : dials.banned_tokens) words[id] = vocabulary.label(id);
  for (const auto& [id, bias] : dials.logit_bias) words[id] = vocabulary.label(id);
  return words;
}

CarriedDials carry_tokens_over(Dials dials, const TokenWords& words, const Vocabulary& vocabulary) {
  std::set<std::string> dropped;
  const auto carried = [&](TokenId id) -> std::optional<TokenId> {
    const auto word = words.find(id);
    const bool known = word != words.end();
    if (known && vocabulary.label(id) == word->second) return id;
    const auto found = known ? vocabulary.find(bytes_shown(word->second)) : std::nullopt;
    if (!found) dropped.insert(known ? dump(word->second) : fmt::format("token {} of another model", id));
    return found;
  };
  for (const TokenId id : std::exchange(dials.banned_tokens, {})) {
    if (const auto here = carried(id)) dials.banned_tokens.push_back(*here);
  }
  for (const auto& [id, bias] : std::exchange(dials.logit_bias, {})) {
    if (const auto here = carried(id)) dials.logit_bias[*here] = bias;
  }
  if (dropped.empty()) return {std::move(dials)};
  return {
      std::move(dials),
      fmt::format("This model has no single token for these, so their bans and biases are left out: {}{}.",
                  fmt::join(dropped | std::views::take(kWordsNamed), ", "),
                  dropped.size() > kWordsNamed ? ", and more" : "")};
}

}  // namespace seeit
