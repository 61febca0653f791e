#include "sampling/stage.h"

#include "sampling/stages/stages.h"

namespace seeit {

std::string_view Stage::why_idle(const Dials& dials) const {
  if (kind == Kind::kFavour || kind == Kind::kTemperature) return {};
  if (dials.greedy()) {
    if (kind == Kind::kPenalty) return {};
    if (name == "typical_p" || name == "xtc") {
      return "Temperature 0 takes the favourite, so this is skipped. llama.cpp would let it act.";
    }
    return kind == Kind::kCut ? "Temperature 0 takes the favourite, which this keeps."
                              : "Temperature 0 takes the favourite, so no dice are rolled.";
  }
  if (dials.mirostat != 0 && kind != Kind::kMirostat)
    return "Mirostat replaces this, as it does in llama.cpp.";
  return {};
}

std::span<const Stage> all_stages() {
  using enum Stage::Kind;
  using D = const Dials&;
  static const Stage table[] = {
      {"cfg", "CFG", kFavour, [](D d) { return d.guided(); }, stages::cfg},
      {"format", "Format", kFavour, [](D d) { return d.has_format(); }, stages::format},
      {"phrases", "Phrase bans", kFavour, [](D d) { return d.bans_text(); }, stages::phrases},
      {"bias", "Bias and bans", kFavour,
       [](D d) { return !d.logit_bias.empty() || !d.banned_tokens.empty(); }, stages::bias},
      {"penalties", "Penalties", kPenalty,
       [](D d) { return d.repeat_penalty != 1 || d.frequency_penalty != 0 || d.presence_penalty != 0; },
       stages::penalties},
      {"dry", "DRY", kPenalty, [](D d) { return d.dry_multiplier > 0; }, stages::dry},
      {"top_n_sigma", "Top-n-sigma", kCut, [](D d) { return d.top_n_sigma > 0; }, stages::top_n_sigma},
      {"top_k", "Top-k", kCut, [](D d) { return d.top_k > 0; }, stages::top_k},
      {"tail_free", "Tail-free", kCut, [](D d) { return d.tail_free < 1; }, stages::tail_free},
      {"typical_p", "Typical-p", kCut, [](D d) { return d.typical_p < 1; }, stages::typical_p},
      {"top_p", "Top-p", kCut, [](D d) { return d.top_p < 1; }, stages::top_p},
      {"min_p", "Min-p", kCut, [](D d) { return d.min_p > 0; }, stages::min_p},
      {"top_a", "Top-a", kCut, [](D d) { return d.top_a > 0; }, stages::top_a},
      {"epsilon", "Epsilon", kCut, [](D d) { return d.epsilon > 0; }, stages::epsilon},
      {"eta", "Eta", kCut, [](D d) { return d.eta > 0; }, stages::eta},
      {"xtc", "XTC", kCut, [](D d) { return d.xtc_probability > 0; }, stages::xtc},
      {"temperature", "Temperature", kTemperature, [](D) { return true; }, stages::temperature},
      {"smoothing", "Smoothing", kShape, [](D d) { return d.smoothing_factor > 0; }, stages::smoothing},
      {"adaptive_p", "Adaptive-p", kShape, [](D d) { return d.adaptive_target >= 0; }, stages::adaptive_p},
      {"mirostat", "Mirostat", kMirostat, [](D d) { return d.mirostat != 0; }, stages::mirostat},
  };
  return table;
}

}  // namespace seeit
