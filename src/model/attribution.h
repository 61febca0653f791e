#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/transformer.h"

// The last residual is a sum of what each part added. With the final norm's scale held at its real value, the
// hidden state and every score are such sums too.
namespace seeit {

struct PartOutput {
  std::string part;  // A head, a mixer that has none, an MLP, "embedding", "biases" or "steering".
  std::vector<float> hidden;
};

// The recording must have everything at this position. Any factor or cap on the scores is left out.
std::vector<PartOutput> split_by_part(const Transformer& model, const Recording& recording, int position,
                                      bool is_steered);

// Gives what each part adds to a token's score, less what it adds to the rival's, or to the mean score.
std::vector<double> direct_shares(const Transformer& model, std::span<const PartOutput> parts, TokenId token,
                                  std::optional<TokenId> rival);

// Makes a residual ready to be scored, as if its layer were the last.
std::vector<float> hidden_state_of(const Transformer& model, std::span<const float> residual);

}  // namespace seeit
