#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "model/trace.h"

// What an engine may offer besides writing. A feature asks for the one that it needs, never for a kind of
// engine. Any thread may call these, but a Listener may not, since they can wait for the model.

namespace seeit {

struct Weights;

// A place in a text, named by all the tokens before it.
struct Position {
  std::span<const TokenId> tokens;
  std::shared_ptr<const KeptPosition> kept;  // If the engine left one on the token there, it saves time.
};

// The best scores at a position, in falling order.
struct BestScores {
  std::vector<std::pair<TokenId, float>> best;
  double total = 0;  // A token's odds over the whole vocabulary are exp(score - total).
};

// How much of a position's scores is wanted from an engine where each costs time.
struct ScoresWanted {
  int count = 0;
  bool true_level = true;  // Otherwise all may be off by one constant, which only the repeat penalty minds.
};

class ScoresOnRequest {
 public:
  virtual ~ScoresOnRequest() = default;

  // It may give more than was asked for.
  virtual BestScores best_scores(const TokenIds& tokens, ScoresWanted wanted) = 0;
};

class EveryScore {
 public:
  virtual ~EveryScore() = default;

  // The whole vocabulary's scores at each position, one row after another.
  virtual std::vector<float> scores_at(std::span<const Position> positions) = 0;
};

class LayerTrace {
 public:
  virtual ~LayerTrace() = default;

  // Runs the last of these tokens through the model, and records what each layer does with it.
  virtual std::shared_ptr<const Trace> trace(const TokenIds& tokens) = 0;
  // The scores that the model would give if it stopped after each layer, one row after another.
  virtual std::vector<float> scores_by_layer(const Trace& trace) = 0;
  virtual const Weights& weights() const = 0;
};

class TextScoring {
 public:
  // A trial is one of many variants of a prompt. It runs in the background and leaves the cache as it was.
  enum class Urgency : std::uint8_t { kWatched, kBackground, kTrial };

  virtual ~TextScoring() = default;

  // Gives each token of `text` with the model's odds for it. An end token does not cut the text short.
  virtual std::vector<Token> score_text(const TokenIds& prompt, const TokenIds& text, Urgency urgency) = 0;
};

// One of the figures that a server reports about itself.
struct EngineReading {
  // A total only rises, and is shown as a rate.
  enum class Kind : std::uint8_t { kCount, kTotal, kShare, kBytes };

  std::string name;
  Kind kind = Kind::kCount;
  double value = 0;
};

// The other program that runs a served engine's model.
class EngineServer {
 public:
  struct Place {
    std::string host;  // As people write it: with the port, unless that is the usual one.
    int port = 0;
    bool on_this_machine = false;
  };

  virtual ~EngineServer() = default;

  virtual Place place() const = 0;
  virtual std::vector<EngineReading> readings() const = 0;
  // Throws if the server does not answer.
  virtual void require_alive() const = 0;
  // Releasing stops the server, to make room for another.
  virtual bool can_release() const = 0;
  virtual void release() = 0;
  // Makes a stored answer's tokens known again, since a server may be unable to look up an id's text.
  virtual void remember(const Answer& answer) = 0;
};

}  // namespace seeit
