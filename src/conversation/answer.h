#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sampling/dials.h"
#include "sampling/stage.h"
#include "support/token_id.h"
#include "text/message.h"

namespace seeit {

using AnswerId = int;

constexpr int kTopGuesses = 5;

struct Guess {
  TokenId id = 0;
  std::string label;
  double p = 0;        // The model's own odds, over the whole vocabulary.
  double p_after = 0;  // After the dials.
};

using HiddenState = std::shared_ptr<const std::vector<float>>;

// One written token, and what the model thought at that position.
struct Token : Guess {
  enum class Part : std::uint8_t { kAnswer, kReasoning, kMarker };
  enum class PickedBy : std::uint8_t { kGreedy, kDice, kHand };

  std::string text;         // The whole characters that it completes.
  bool unfinished = false;  // It ends inside a character.
  Part part = Part::kAnswer;
  PickedBy picked_by = PickedBy::kGreedy;
  int rank = 1;
  double surprise = 0;    // In bits: -log2(p), even where p itself is too small for a number.
  double p_expected = 0;  // p_after, averaged over XTC's roll.
  std::vector<Guess> top;
  double rest = 0;  // The odds of everything else.
  double rest_after = 0;
  int rest_count = 0;
  std::vector<StageReport> stages;

  // Enough to run its funnel again, and the next one.
  HiddenState hidden;
  HiddenState negative_hidden;
  SamplerState state_before;
  SamplerState state_after;
};

// Measured times. They leave out pauses and slow motion's waits.
struct Timing {
  std::optional<double> first_token_ms;
  double total_ms = 0;
  double decode_ms = 0;  // Spent on the `decoded` tokens: those that took one pass each.
  int decoded = 0;
  int cached_tokens = 0;  // Of the prompt, found in the KV cache.
};

enum class Stop : std::uint8_t { kEnd, kLength, kContext, kStopString, kStopped, kTyped, kError };

struct Ending {
  Stop stop = Stop::kEnd;
  std::string detail;  // The stop string, or the error's message.
  std::string text;    // Without reasoning, special tokens or the stop string.
  std::string reasoning;
  Timing timing;
};

// What the user put to the model.
struct Question {
  std::string text;
  std::optional<std::string> system;
  bool thinking = false;
  bool raw = false;
};

// A branch shares the first `position` tokens of another answer.
struct Fork {
  AnswerId answer = 0;
  int position = 0;
};

struct Answer {
  AnswerId id = 0;
  std::optional<AnswerId> parent;  // The answer that the question follows.
  std::optional<Fork> fork;
  Question question;
  std::vector<Message> history;  // As it stood then: an earlier answer may be continued afterwards.
  Dials dials;
  std::uint32_t seed = 0;
  TokenIds prompt_ids;
  TokenIds negative_prompt_ids;
  std::vector<std::shared_ptr<const Token>> tokens;  // A branch's start with those that it shares.
  std::optional<Ending> ending;                      // Unset while it is being written.

  TokenIds written_ids(std::size_t count) const {
    TokenIds ids;
    for (std::size_t i = 0; i < count; ++i) ids.push_back(tokens[i]->id);
    return ids;
  }
};

}  // namespace seeit
