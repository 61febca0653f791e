// A model reads a longer text than it was trained on by slowing its RoPE. These are the ways in use.
#include "model/rope.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "model/setting_checks.h"

namespace seeit {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

// How much more slowly each pair of dimensions turns than in plain RoPE.
struct Slowing {
  std::vector<double> divisors;
  double amplitude = 1;
  std::string variant;
};

double trained_context(const Json& rope) {
  return positive<double>(rope, "original_max_position_embeddings",
                          field<double>(rope, "max_position_embeddings"));
}

double stretch(const Json& rope) {
  return positive<double>(rope, "factor",
                          field<double>(rope, "max_position_embeddings") / trained_context(rope));
}

// `kept` is 1 for a wave that stays as it is, and 0 for one that is slowed by the whole factor.
double blended_divisor(double factor, double kept) {
  return 1 / std::lerp(1 / factor, 1.0, std::clamp(kept, 0.0, 1.0));
}

// Llama 3.1 slows the long waves, leaves the short ones, and blends those in between by their turns.
Slowing llama3(const Json& rope, const std::vector<double>& frequencies) {
  const auto factor = positive<double>(rope, "factor");
  const auto low = positive<double>(rope, "low_freq_factor");
  const auto high = positive<double>(rope, "high_freq_factor");
  Slowing slowing;
  for (const double frequency : frequencies) {
    const double turns = trained_context(rope) * frequency / kFullTurn;
    slowing.divisors.push_back(turns <= low ? factor : blended_divisor(factor, (turns - low) / (high - low)));
  }
  return slowing;
}

// YaRN blends by the pair's number, and sharpens attention to make up for the longer text.
Slowing yarn(const Json& rope, int pairs, double theta) {
  const double factor = stretch(rope);
  const auto pair_with = [&](const char* turns, double usual) {
    return pairs * std::log(trained_context(rope) / (positive<double>(rope, turns, usual) * kFullTurn)) /
           std::log(theta);
  };
  const bool whole = field(rope, "truncate", true);
  const double fast = pair_with("beta_fast", 32);
  const double slow = pair_with("beta_slow", 1);
  const double first = std::max(whole ? std::floor(fast) : fast, 0.0);
  const double last = std::min(whole ? std::ceil(slow) : slow, 2.0 * pairs - 1);
  Slowing slowing;
  for (int pair = 0; pair < pairs; ++pair)
    slowing.divisors.push_back(
        blended_divisor(factor, 1 - (pair - first) / (last == first ? 0.001 : last - first)));

  const auto sharpening = [&](double weight) {
    return factor <= 1 ? 1 : 1 + 0.1 * weight * std::log(factor);
  };
  const double own = field(rope, "mscale", 0.0);
  const double shared = field(rope, "mscale_all_dim", 0.0);
  slowing.amplitude = own != 0 && shared != 0 ? sharpening(own) / sharpening(shared) : sharpening(1);
  return slowing;
}

// LongRoPE lists a divisor for each pair, once for short texts and once for long ones. transformers changes
// lists in the middle of a text, which would spoil the KV cache, so the context decides once and for all.
Slowing long_rope(const Json& rope, int pairs, int context) {
  const bool is_long = context > trained_context(rope);
  const char* list = is_long ? "long_factor" : "short_factor";
  Slowing slowing{.divisors = field<std::vector<double>>(rope, list)};
  if (std::ssize(slowing.divisors) != pairs)
    throw Error("\"{}\" must have {} numbers, not {}.", list, pairs, slowing.divisors.size());
  if (member(rope, "long_factor") != member(rope, "short_factor"))
    slowing.variant = is_long ? "long-rope" : "short-rope";
  if (stretch(rope) > 1)
    slowing.amplitude = std::sqrt(1 + std::log(stretch(rope)) / std::log(trained_context(rope)));
  return slowing;
}

}  // namespace

Json gather_rope_settings(const Json& config, const Json& own) {
  Json settings = own.is_object() ? own : Json::object();
  for (const char* name : {"rope_theta", "partial_rotary_factor", "max_position_embeddings"}) {
    if (member(settings, name).is_null()) settings[name] = member(config, name);
  }
  // Phi-3 keeps this at the top, and there it wins.
  if (const Json& trained = member(config, "original_max_position_embeddings"); !trained.is_null())
    settings["original_max_position_embeddings"] = trained;
  return settings;
}

Rope read_rope(const Json& settings, int head_size, int context) {
  const auto type = field(settings, "rope_type", field<std::string>(settings, "type", "default"));
  const auto part = static_cast<int>(head_size * positive<double>(settings, "partial_rotary_factor", 1, 1));
  const int turned = type == "proportional" ? head_size : part;
  if (turned % 2 != 0) refuse_setting("head_dim", head_size);
  const int pairs = turned / 2;
  const auto theta = positive<double>(settings, "rope_theta", 10000, 1e30);
  std::vector<double> frequencies(pairs);
  for (int pair = 0; pair < pairs; ++pair) frequencies[pair] = std::pow(theta, -1.0 * pair / pairs);

  Slowing slowing;
  if (type == "default" || type == "linear") {
    slowing.divisors.assign(pairs, type == "linear" ? positive<double>(settings, "factor") : 1);
  } else if (type == "proportional") {
    // The pairs span the whole head, and the later ones stand still.
    slowing.divisors.assign(part / 2, positive<double>(settings, "factor", 1));
    slowing.divisors.resize(pairs, std::numeric_limits<double>::infinity());
  } else if (type == "llama3") {
    slowing = llama3(settings, frequencies);
  } else if (type == "yarn" || type == "longrope" || type == "su") {
    // Early Phi-3 models call LongRoPE by both of the other names.
    const bool has_lists = type != "yarn" || settings.contains("long_factor");
    slowing = has_lists ? long_rope(settings, pairs, context) : yarn(settings, pairs, theta);
    slowing.amplitude = positive<double>(settings, "attention_factor", slowing.amplitude);
  } else {
    refuse_setting("rope_type", type);
  }

  Rope rope{.amplitude = static_cast<float>(slowing.amplitude), .variant = slowing.variant};
  for (int pair = 0; pair < pairs; ++pair) {
    const double frequency = frequencies[pair] / slowing.divisors[pair];
    if (!(frequency >= 0 && frequency < kMaxSize)) throw Error("Its RoPE settings make no sense.");
    rope.frequencies.push_back(static_cast<float>(frequency));
  }
  return rope;
}

}  // namespace seeit
