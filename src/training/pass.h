#pragma once

#include "support/token_id.h"
#include "training/operations.h"
#include "training/parameters.h"

namespace seeit::training {

// Some sequences of one length, one after another, and the token that follows each of their tokens.
struct Batch {
  int length = kWindow;
  TokenIds tokens;
  TokenIds next;
};

// One batch's way through the model and back. It keeps what the way back needs.
class Pass {
 public:
  // Gives the odds of every token of the vocabulary, after each token of the batch.
  Grid forward(const Parameters& weights, const Batch& batch);
  // Gives the mean of -ln(the odds of the token that really follows), for the last forward pass.
  double loss(const Batch& batch) const;
  // Adds the slope of that loss at each weight to `slopes`. It uses the odds up.
  void backward(const Parameters& weights, const Batch& batch, const Parameters& slopes);

 private:
  struct Kept {
    Grid in, normed;
    Attention attention;
    Grid shares, gathered, middle, mlp_in, gate, up, open, activated;
  };

  Workspace space_;
  std::array<Kept, kLayers> kept_;
  Grid last_, last_normed_, odds_;
};

}  // namespace seeit::training
