#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conversation/origin.h"
#include "conversation/setup.h"
#include "conversation/variant.h"
#include "sampling/dials.h"
#include "sampling/stage.h"
#include "support/token_id.h"
#include "text/message.h"

namespace seeit {

using AnswerId = int;

constexpr int kTopGuesses = 5;
// For odds that a served engine does not report. It is null in JSON.
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

struct Guess {
  TokenId id = 0;
  std::string label;
  double p = 0;        // The model's own odds, over the whole vocabulary.
  double p_after = 0;  // After the dials.
};

// What an engine keeps of one position, so that it can give the scores there again without running the model.
// Only that engine can look inside.
class KeptPosition {
 public:
  virtual ~KeptPosition() = default;
};

// A token that was picked and taken back, since it began a text that is banned.
struct Struck {
  TokenId id = 0;
  std::string text;  // All that had been written from it on.
  std::string ban;
};

// One written token, and what the model thought at that position.
struct Token : Guess {
  enum class Part : std::uint8_t { kAnswer, kReasoning, kMarker };
  enum class PickedBy : std::uint8_t { kGreedy, kDice, kHand, kLeash };

  std::string text;         // The whole characters that the token completes.
  bool unfinished = false;  // The token ends inside a character.
  Part part = Part::kAnswer;
  PickedBy picked_by = PickedBy::kGreedy;
  int rank = 1;           // 0 if unknown.
  double surprise = 0;    // In bits: -log2(p), even where p itself is too small for a number.
  double p_expected = 0;  // p_after, averaged over XTC's roll.
  double rival_surprise =
      0;  // The same for the token that a reading sets against this one. It is not stored.
  std::vector<Guess> top;
  std::vector<Guess> more;  // From a served engine, whose other guesses cannot be recomputed.
  double rest = 0;          // The odds of everything else.
  double rest_after = 0;
  int rest_count = 0;
  std::vector<StageReport> stages;
  std::optional<double> allowed;  // Under a format: the share of the model's odds that it let through.
  TokenIds unfit;                 // The guesses that it removed.
  std::vector<Struck> struck;     // The earlier picks at this position.

  // What is needed to run this token's funnel again, and the next token's. A stored token has no kept
  // positions.
  std::shared_ptr<const KeptPosition> kept;
  std::shared_ptr<const KeptPosition> negative_kept;
  SamplerState state_before;
  SamplerState state_after;

  // Whether a format removed the model's favourite.
  bool is_forced() const { return !top.empty() && !unfit.empty() && unfit.front() == top.front().id; }
};

// Measured times. They leave out pauses and slow motion's waits.
struct Timing {
  std::optional<double> first_token_ms;
  double total_ms = 0;
  double decode_ms = 0;  // Spent on the `decoded` tokens: those that took one pass each.
  int decoded = 0;
  // How many of the prompt's tokens were in the KV cache. It is unset if the engine does not say.
  std::optional<int> cached_tokens = 0;
  // The prompt as the engine counted it, where our own count is an estimate.
  std::optional<int> counted_tokens;
};

enum class Stop : std::uint8_t {
  kEnd,
  kLength,
  kContext,
  kStopString,
  kStopped,
  kTyped,
  kError,
  kLoop,
  kCut,
  kImported,
  kBanned
};

// The guards on an answer. One that is unset is off.
struct Leash {
  std::optional<int> loop_repeats;
  std::optional<int> reasoning_tokens;
};

// A stretch of text that repeats until the end of its answer.
struct Loop {
  int begin = 0;  // The positions where its first and second rounds start.
  int again = 0;
  int repeats = 0;
};

struct Ending {
  Stop stop = Stop::kEnd;
  std::string detail;  // The stop string, the error's message, or what stopped it in place of the user.
  std::string text;    // Without reasoning, special tokens or the stop string.
  std::string reasoning;
  Timing timing;
  std::optional<Loop> loop;
  bool by_hand = false;         // The user typed or picked its last token, so the dials did not end it.
  bool incomplete = false;      // It had a format, and has not met it.
  std::vector<ToolCall> calls;  // They are no part of `text`.

  bool can_go_on() const {
    return stop != Stop::kEnd && stop != Stop::kStopString && stop != Stop::kContext &&
           stop != Stop::kImported && stop != Stop::kBanned;
  }
};

// The second trip, in which the model took notes on an exchange.
struct NoteTrip {
  int sent = 0;
  std::optional<int> cached = 0;
  int written = 0;
  double total_ms = 0;
  std::string text;
  std::optional<std::string> error;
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

// Marks an answer as part of an experiment, which leaves the chat alone until the user keeps it.
struct Aside {
  enum class Kind : std::uint8_t { kDials, kModels, kPrompt, kScore, kEdits };
  static constexpr std::size_t kMaxLabelBytes = 200;

  Kind kind = Kind::kDials;
  int group = 0;  // The answers of one experiment share it.
  int column = 0;
  std::string label;
};

struct Answer {
  struct Sizes {
    int prompt = 0;
    int tokens = 0;
  };

  AnswerId id = 0;
  std::optional<AnswerId> parent;  // The answer that the question follows.
  std::optional<Fork> fork;
  Question question;
  std::string prefill;
  Dials dials;
  std::uint32_t seed = 0;
  Variant model;
  int context = 0;
  Window window;
  Timing timing;                 // So far.
  std::optional<Ending> ending;  // Unset while the answer is being written.
  std::optional<NoteTrip> note_trip;
  Origin origin;
  std::optional<Aside> aside;
  bool by_base_model = false;
  std::vector<PartKind> changed_parts;  // Where the book differs from that of the retried answer.

  // Set while the answer is only an outline: the system prompt and the fields below are still in the store.
  std::optional<Sizes> stored;
  bool question_shortened = false;  // An outline in memory may hold only the end of a client's raw prompt.
  std::shared_ptr<const Setup> setup;
  Leash leash;
  std::string whiteboard;
  // The length of each answer in its book, since one may be continued afterwards.
  std::vector<std::size_t> history_bytes;
  TokenIds prompt_ids;
  TokenIds negative_prompt_ids;
  std::vector<std::shared_ptr<const Token>> tokens;  // A branch's list begins with the tokens that it shares.

  bool is_imported() const { return std::holds_alternative<ImportedOrigin>(origin); }
  bool is_from_client() const { return std::holds_alternative<ClientOrigin>(origin); }
  bool hides_funnel() const { return is_from_client() && std::get<ClientOrigin>(origin).hides_funnel; }
  // A question can follow it, which is not so for a text that was only continued.
  bool is_chat() const { return !question.raw && !by_base_model; }
  int prompt_length() const { return stored ? stored->prompt : static_cast<int>(prompt_ids.size()); }
  int length() const { return stored ? stored->tokens : static_cast<int>(tokens.size()); }
  // The answer's ending, or the one that it would have if it were to `stop` now.
  Ending ending_so_far(Stop stop) const;
  // Sets the ending's `by_hand`, which needs the tokens.
  void note_who_ended_it();
  // The answer's text, as it stands in the history of later books.
  std::string said() const { return prefill + (ending ? ending->text : ending_so_far(Stop::kCut).text); }

  Message as_message() const {
    return {"assistant", said(), ending ? ending->calls : std::vector<ToolCall>()};
  }

  TokenIds written_ids(std::size_t count) const {
    TokenIds ids;
    for (std::size_t i = 0; i < count; ++i) ids.push_back(tokens[i]->id);
    return ids;
  }
};

}  // namespace seeit
