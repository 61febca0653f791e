#include "engine/breaker_cache.h"

namespace seeit {
namespace {

// A token breaks a repeat if it holds the breaker, or if it ends with the breaker's start and the rest
// follows.
void add_breaker(std::string_view text, const Vocabulary& tokenizer, Breakers& breakers) {
  std::vector<std::pair<std::string_view, TokenIds>> splits;
  for (std::size_t cut = 1; cut < text.size(); ++cut) {
    if (character_length(text.substr(cut)) > 0) {
      splits.emplace_back(text.substr(0, cut), tokenizer.encode_plain(text.substr(cut)));
    }
  }
  for (TokenId id = 0; id < tokenizer.size(); ++id) {
    const std::string_view bytes = tokenizer.bytes(id);
    if (bytes.find(text) != std::string_view::npos) {
      breakers.emplace(id, TokenIds{});
      continue;
    }
    for (const auto& [start, rest] : splits) {
      if (bytes.ends_with(start)) breakers.emplace(id, rest);
    }
  }
  // A character such as an emoji may have no token of its own.
  if (const TokenIds own = tokenizer.encode_plain(text); own.size() > 1) {
    breakers.emplace(own[0], TokenIds(own.begin() + 1, own.end()));
  }
}

}  // namespace

std::shared_ptr<const Breakers> BreakerCache::get(const Dials& dials, const Vocabulary& tokenizer) {
  if (dials.dry_multiplier == 0) return nullptr;
  return by_texts_.find_or_add(dials.dry_sequence_breakers, [&] {
    auto breakers = std::make_shared<Breakers>();
    for (const std::string& text : dials.dry_sequence_breakers) add_breaker(text, tokenizer, *breakers);
    return breakers;
  });
}

}  // namespace seeit
