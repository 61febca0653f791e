#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "conversation/answer.h"
#include "model/trace.h"

namespace seeit {

class Recording;
class Rerun;

constexpr int kEveryScore = std::numeric_limits<int>::max();

// A question to the model about tokens that are already chosen. For example, the odds of " Paris":
//
//   {.prompt = tokens of "The capital of France is", .given = tokens of " Paris", .odds = true}
//
// Each given token is one position. With none, the one position is the place after the prompt.
struct Reading {
  enum class Urgency : std::uint8_t {
    kWatched,
    kBackground,  // Runs only while no watched answer needs the model.
    kTrial        // One of many small changes to a prompt: in the background, and not kept in the KV cache.
  };

  TokenIds prompt;
  TokenIds given;

  // What is wanted back, at each position:
  bool odds = false;          // The given token's odds, or the favourite's if none is given, ...
  int guesses = kTopGuesses;  // ... beside this many guesses.
  int scores = 0;             // At least this many of the best scores, up to kEveryScore.
  bool true_level = true;     // If not, the scores may be off by a constant, which saves a server work.
  bool layers = false;        // What each layer did at one position. `scores` then has a row for each layer.

  Urgency urgency = Urgency::kWatched;

  // These need an engine that reads layers. model/hooks.h explains the last two.
  Edits edits;
  std::optional<TokenId> rival;  // With the odds comes this token's surprise too.
  std::shared_ptr<Recording> recording;
  std::shared_ptr<Rerun> rerun;
  // What earlier tokens kept of these positions. With it, scores need no pass through the model.
  std::vector<std::shared_ptr<const KeptPosition>> kept;
};

struct Scores {
  std::vector<float> of_token;  // By id. A score that the engine left out is NaN.
  double total = kUnknown;      // Known where scores were left out: the odds are exp(score - total).
};

struct Readout {
  std::vector<Token> tokens;
  std::vector<Scores> scores;
  std::shared_ptr<const Trace> trace;
};

// What an engine's readings can hold, and what that costs.
struct ReadingAbilities {
  enum class Cost : std::uint8_t {
    kImpossible,
    kByPosition,  // Each position takes a slow request to a server.
    kCheap
  };

  Cost every_score = Cost::kImpossible;
  bool text_odds = false;  // The odds of many given tokens at once.
  bool layers = false;

  bool has_scores() const { return every_score != Cost::kImpossible; }
  bool has_cheap_scores() const { return every_score == Cost::kCheap; }
  bool has_slow_scores() const { return every_score == Cost::kByPosition; }
};

}  // namespace seeit
