#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/moment.h"
#include "inspect/token_odds.h"
#include "model/trace.h"

// Looking inside the pass that predicted one token.
namespace seeit {

struct LensLayer {
  std::vector<TokenOdds> top;
  double p = 0;  // This and the rank are those of the token that was written.
  int rank = 0;
};

// How one of the final guesses stood after each layer.
struct LensCurve {
  TokenId id = 0;
  std::string text;
  double score = 0;  // This is after the last layer.
  std::vector<double> p;
  std::vector<int> rank;
};

struct Lens {
  TokenText token;
  std::vector<LensLayer> layers;
  std::vector<LensCurve>
      curves;  // They are the best few, and then the token that was written if it is not one.
  int tokens_before = 0;
  std::vector<TokenText> before;  // These are the last few.
  std::vector<float> embedding;   // It is that of the very last.
};

struct AttentionShares {
  int layers = 0;
  int heads = 0;
  std::vector<std::string> texts;
  std::vector<double> shares;  // It is empty if none of the chosen heads attends.
  // For each layer and head, this is the largest share that any token but the first got. A layer with no
  // attention has no numbers.
  std::vector<std::vector<double>> sharpest;
};

// The logit lens: the guesses that the model would make if it stopped after each layer.
Task<Lens> look_through_lens(Engine& engine, const Moment& moment);

// How the last token shared its attention among itself and those before it. A layer or a head that is unset
// stands for the mean of them all. Both count from 0.
AttentionShares look_at_attention(const Engine& engine, const Moment& moment, const Trace& trace,
                                  std::optional<int> layer, std::optional<int> head);

}  // namespace seeit
