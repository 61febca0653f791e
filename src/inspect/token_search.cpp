#include "inspect/token_search.h"

#include <algorithm>
#include <charconv>

#include "support/error.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxFound = 8;
constexpr std::size_t kMaxWordBytes = 256;

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
char other_case(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : lower(c);
}

std::string_view without_space(std::string_view text) {
  return text.size() > 1 && text[0] == ' ' ? text.substr(1) : text;
}

}  // namespace

std::vector<FoundToken> search_tokens(const Vocabulary& tokenizer, int vocabulary, const std::string& word,
                                      std::span<const float> scores) {
  if (word.size() > kMaxWordBytes) throw Error("Search for at most {} bytes.", kMaxWordBytes);
  std::vector<FoundToken> found;
  if (word.empty()) return found;
  const auto add = [&](const TokenIds& spelling) {
    if (spelling.empty() || spelling[0] < 0 || spelling[0] >= vocabulary || found.size() == kMaxFound) return;
    if (std::ranges::count(found, spelling[0], &FoundToken::id) > 0) return;
    found.push_back({.id = spelling[0], .spelling = spelling.size() > 1 ? spelling : TokenIds{}});
  };

  const char* end = word.data() + word.size();
  if (TokenId id = 0;
      word.size() > 1 && word[0] == '#' && std::from_chars(word.data() + 1, end, id).ptr == end)
    add({id});

  const std::string bare(without_space(word));
  const std::string recased = other_case(bare[0]) + bare.substr(1);
  for (const std::string& form : {" " + bare, bare}) add(tokenizer.encode(form));
  for (const std::string& form : {" " + recased, recased}) {
    if (const auto id = tokenizer.find(form)) add({*id});
  }

  TokenIds longer;
  for (TokenId id = 0; id < vocabulary; ++id) {
    const std::string_view start = without_space(tokenizer.bytes(id)).substr(0, bare.size());
    if (std::ranges::equal(start, bare, {}, lower, lower)) longer.push_back(id);
  }
  if (!scores.empty())
    std::ranges::stable_sort(longer, std::greater{}, [&](TokenId id) { return scores[id]; });
  for (const TokenId id : longer) add({id});
  return found;
}

}  // namespace seeit
