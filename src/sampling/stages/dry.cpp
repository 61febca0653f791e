// DRY, "don't repeat yourself": charges a token for making the end of the text a longer copy of an earlier
// stretch.
#include <algorithm>
#include <cmath>
#include <map>

#include "sampling/stages/stages.h"

namespace seeit::stages {
namespace {

// How many tokens at the end of `text` come after the last breaker.
int length_since_breaker(std::span<const TokenId> text, const Breakers& breakers) {
  for (std::size_t after = 0; after < text.size(); ++after) {
    const auto rest = text.last(after);
    std::optional<std::size_t> longest;
    for (auto [entry, end] = breakers.equal_range(text[text.size() - after - 1]); entry != end; ++entry) {
      const TokenIds& tail = entry->second;
      if (tail.size() <= after && std::ranges::equal(tail, rest.first(tail.size()))) {
        longest = std::max(longest.value_or(0), tail.size());
      }
    }
    if (longest) return static_cast<int>(after - *longest);
  }
  return static_cast<int>(text.size());
}

bool breaks_alone(TokenId id, const Breakers& breakers) {
  const auto [begin, end] = breakers.equal_range(id);
  return std::any_of(begin, end, [](const auto& entry) { return entry.second.empty(); });
}

// matches[shift] is how long a stretch ends both at the end of `text` and `shift` tokens before it.
// This is the Z algorithm, run backwards: it reuses the furthest match so far, and so takes linear time.
std::vector<int> matches_with_the_end(std::span<const TokenId> text) {
  const auto size = static_cast<int>(text.size());
  const auto back = [&](int distance) { return text[size - 1 - distance]; };
  std::vector<int> matches(size);
  for (int shift = 1, known_shift = 0, known_reach = 0; shift < size; ++shift) {
    int length = shift < known_reach ? std::min(matches[shift - known_shift], known_reach - shift) : 0;
    while (shift + length < size && back(length) == back(shift + length)) ++length;
    matches[shift] = length;
    if (shift + length > known_reach) {
      known_shift = shift;
      known_reach = shift + length;
    }
  }
  return matches;
}

}  // namespace

void dry(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  static const Breakers no_breakers;
  const Dials& dials = input.dials;
  const Breakers& breakers = input.breakers != nullptr ? *input.breakers : no_breakers;
  const auto text = input.history.subspan(range_start(input, dials.dry_penalty_last_n));
  const int limit = length_since_breaker(text, breakers);
  const std::vector<int> matches = matches_with_the_end(text);

  std::map<TokenId, Charge> longest;
  for (std::size_t shift = 1; shift < matches.size(); ++shift) {
    const int length = std::min(matches[shift], limit);
    if (length < dials.dry_allowed_length) continue;
    const std::size_t next = input.history.size() - shift;  // What came after the earlier stretch.
    const TokenId id = input.history[next];
    if (length > longest[id].count)
      longest[id] = {.id = id, .count = length, .begin = next - length, .end = next + 1};
  }

  for (auto& [id, charge] : longest) {
    const auto index = candidates.find(id);
    if (!index || breaks_alone(id, breakers)) continue;
    const double before = candidates.score(*index);
    const double growth = std::pow(dials.dry_base, charge.count - dials.dry_allowed_length);
    candidates.set_score(*index, before - dials.dry_multiplier * growth);
    charge.amount = before - candidates.score(*index);
    report.charges.push_back(charge);
  }
  report.acted = !report.charges.empty();
}

}  // namespace seeit::stages
