#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sampling/candidates.h"
#include "sampling/dials.h"

namespace seeit {

// What carries over from one token to the next.
struct SamplerState {
  std::optional<double> mirostat_mu;    // Unset until Mirostat has picked a token.
  std::optional<double> adaptive_mean;  // The same for adaptive-p: the running mean of its picks' odds.
};

// One bit for each token, set if a format allows it.
using TokenMask = std::vector<std::uint32_t>;

inline bool allows(std::span<const std::uint32_t> mask, TokenId id) {
  return (mask[id / 32] >> id % 32 & 1) != 0;
}

// Random numbers from 0 up to 1, one for each purpose.
struct Rolls {
  double dice = 0;
  double xtc = 0;
};

// DRY's breakers as tokens: each first token, with the tokens that must follow it (often none).
using Breakers = std::multimap<TokenId, TokenIds>;

// Everything that the funnel depends on. It reads nothing else.
struct FunnelInput {
  std::span<const float> scores;
  const Dials& dials;
  std::span<const TokenId> history;  // The prompt, then the answer so far.
  std::size_t prompt_length = 0;
  std::span<const float> negative_scores;  // From CFG's second pass.
  const Breakers* breakers = nullptr;
  SamplerState state;
  Rolls rolls;
  std::span<const std::uint32_t> allowed;  // It is empty if no format holds here.
  std::span<const TokenId> struck;         // Each began a banned phrase when it was picked here.
};

// What a penalty took from one token, and for which stretch of the history.
struct Charge {
  TokenId id = 0;
  double amount = 0;
  int count = 0;          // Uses of the token, or for DRY the length of the repeat.
  std::size_t begin = 0;  // The latest use, with the repeat that led up to it.
  std::size_t end = 0;
};

// What one stage did.
struct StageReport {
  std::string_view name;
  int kept = 0;
  bool acted = false;  // The stage cut a token or moved a score.
  bool changed_favourite = false;
  std::string_view skipped;  // Why it did not run, if it didn't.
  // The temperature that it used, Mirostat's limit in bits, XTC's roll, adaptive-p's aim, or the share of the
  // odds that a format let through.
  std::optional<double> value;
  std::vector<Charge> charges;
};

using StageFunction = void(Candidates& candidates, const FunnelInput& input, StageReport& report);

struct Stage {
  enum class Kind : std::uint8_t { kFavour, kPenalty, kCut, kTemperature, kShape, kMirostat };

  std::string_view name;
  std::string_view label;
  Kind kind;
  bool (*is_on)(const Dials&);
  StageFunction* apply;

  // Why other dials keep this stage from running, or nothing if they don't.
  std::string_view why_idle(const Dials& dials) const;
};

std::span<const Stage> all_stages();

}  // namespace seeit
