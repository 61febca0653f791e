#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "inspect/partial_inspector.h"
#include "inspect/replay.h"
#include "inspect/token_odds.h"

namespace seeit {

// What a penalty took from a guess, and for which stretch of the text.
struct ChargedText {
  std::string_view stage;
  double amount = 0;
  int count = 0;
  std::ptrdiff_t begin = 0;  // Both ends count from the answer's start, so they are negative in the prompt.
  std::ptrdiff_t end = 0;
  std::string lead_in;
  std::string text;
};

// One guess on its way through the funnel.
struct FollowedGuess {
  TokenId id = 0;
  std::string text;
  int rank = 0;
  double score = 0;
  double p = 0;
  double p_after = 0;
  std::vector<double> p_by_stage;
  std::optional<std::string_view> cut_by;
  std::vector<ChargedText> charges;
  std::vector<std::string> spelling;  // It lists the tokens of a searched word that takes several.
};

// The guesses that are not listed, taken together.
struct OtherGuesses {
  int count = 0;
  int kept = 0;
  double p = 0;
  double p_after = 0;
};

// The survivors lie side by side from 0 to 1, and the roll lands on one of them.
struct DiceRoll {
  double roll = 0;
  double pick_start = 0;
  double pick_end = 0;
  std::vector<TokenOdds> segments;
};

// What there is to add where a server wrote the token, and its scores were fetched afterwards.
struct ServersPick {
  double drift = 0;  // The most by which a guess's odds now differ from those reported while writing.
  bool rolled = false;
  bool xtc_is_open = false;  // Whether XTC cut depends on a roll that we cannot see.
};

struct Inspection {
  std::size_t position = 0;
  int vocabulary = 0;
  bool as_written = false;      // The dials are those that wrote the token.
  bool matches_stored = false;  // The recomputed odds equal the stored ones.
  TokenId written = 0;
  TokenId pick = 0;
  std::vector<StageReport> stages;
  std::vector<FollowedGuess> guesses;
  std::vector<FollowedGuess> found;
  OtherGuesses rest;
  std::optional<DiceRoll> dice;  // A greedy pick rolls none.
  std::optional<ServersPick> served;
};

// A position's funnel in full: what each stage left, what became of the best guesses and of any that
// match `search`, what the penalties charged for, and where the dice landed.
Inspection inspect(const Moment& moment, const Replay& replay, const std::string& search,
                   const Vocabulary& tokenizer);

using AnyInspection = std::variant<Inspection, PartialInspection>;

struct InspectionPlan {
  Dials dials;
  std::string search;
  // These two matter only where scores come on request.
  bool whole = false;    // Fetch every score, and do not stop at the reported guesses.
  bool xtc_cuts = true;  // The server's roll is not known, so this chooses one of XTC's two outcomes.
};

// Shows as much of the funnel under these dials as the engine can.
Task<AnyInspection> inspect_as_able(const Engine& engine, Replayer& replayer, const Moment& moment,
                                    const InspectionPlan& plan);

}  // namespace seeit
