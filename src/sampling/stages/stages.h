#pragma once

#include "sampling/stage.h"

// Every stage has one shape: it changes the candidates' scores, or cuts some of them.
namespace seeit::stages {

// steering.cpp
StageFunction cfg, format, phrases, bias;
// penalties.cpp, dry.cpp
StageFunction penalties, dry;
// cuts.cpp
StageFunction top_k, top_p, min_p, top_a, typical_p, tail_free, epsilon, eta, top_n_sigma, xtc;
// shape.cpp
StageFunction temperature, smoothing;
// mirostat.cpp, adaptive_p.cpp
StageFunction mirostat, adaptive_p;

// Adaptive-p's running mean after it has picked a token that came to it with odds `p`.
double next_adaptive_mean(const FunnelInput& input, double p);

// Mirostat's limit after it has picked a token with odds `p` among those that it kept.
double next_mirostat_mu(const FunnelInput& input, double p);

// Where the last `range` tokens of the history begin. A negative range is all of it.
inline std::size_t range_start(const FunnelInput& input, int range) {
  const std::size_t size = input.history.size();
  return range < 0 ? 0 : size - std::min<std::size_t>(size, range);
}

}  // namespace seeit::stages
