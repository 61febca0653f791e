#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/token_id.h"

namespace seeit {

// All sampler settings, with their order. As they start, nothing is cut and the favourite always wins.
// dial_table.cpp says what each one does and which values it takes.
struct Dials {
  double temperature = 0;
  int top_k = 0;
  double top_p = 1;
  double repeat_penalty = 1;

  double min_p = 0;
  double typical_p = 1;
  double top_a = 0;
  double tail_free = 1;
  double epsilon = 0;
  double eta = 0;
  double top_n_sigma = 0;
  double xtc_probability = 0;
  double xtc_threshold = 0.1;

  double dynatemp_range = 0;
  double dynatemp_exponent = 1;
  double smoothing_factor = 0;
  double smoothing_curve = 1;

  double frequency_penalty = 0;
  double presence_penalty = 0;
  std::optional<int> repeat_last_n;  // Unset: as the order's engine does.
  double dry_multiplier = 0;
  double dry_base = 1.75;
  int dry_allowed_length = 2;
  int dry_penalty_last_n = -1;
  std::vector<std::string> dry_sequence_breakers = {"\n", ":", "\"", "*"};

  int mirostat = 0;
  double mirostat_tau = 5;
  double mirostat_eta = 0.1;

  std::map<TokenId, double> logit_bias;
  TokenIds banned_tokens;
  double cfg_scale = 1;
  std::string cfg_negative_prompt;

  int max_tokens = 256;
  std::vector<std::string> stop;

  std::string order = "wall";
  std::vector<std::string> samplers;  // Stages in an order made by hand. Empty: as `order` has them.

  bool greedy() const { return temperature == 0; }
  bool guided() const { return cfg_scale != 1; }
  bool operator==(const Dials&) const = default;
};

}  // namespace seeit
