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

  double adaptive_target = -1;  // Below 0 it is off.
  double adaptive_decay = 0.9;

  // A format is one of these four. The schema is kept as text, since the order of its keys matters.
  std::string schema;
  std::string grammar;
  std::string regex;
  std::vector<std::string> choices;

  std::vector<std::string> banned_phrases;
  std::vector<std::string> banned_patterns;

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
  int formats() const {
    return int(!schema.empty()) + int(!grammar.empty()) + int(!regex.empty()) + int(!choices.empty());
  }
  bool has_format() const { return formats() > 0; }
  bool has_the_format_of(const Dials& other) const {
    return schema == other.schema && grammar == other.grammar && regex == other.regex &&
           choices == other.choices;
  }
  void drop_format() {
    schema = grammar = regex = "";
    choices.clear();
  }
  bool bans_text() const { return !banned_phrases.empty() || !banned_patterns.empty(); }
  bool operator==(const Dials&) const = default;
};

}  // namespace seeit
