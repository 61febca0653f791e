#include "sampling/presets.h"

#include "sampling/dials_json.h"

namespace seeit {

std::vector<Preset> usual_presets() {
  return {{"Greedy", {}},
          {"Factual", {.temperature = 0.3, .top_p = 0.9}},
          {"Creative", {.temperature = 1, .top_p = 0.97, .min_p = 0.02}}};
}

std::optional<Dials> makers_dials(const Json& generation_config) {
  constexpr std::pair<const char*, const char*> kNames[] = {{"temperature", "temperature"},
                                                            {"top_k", "top_k"},
                                                            {"top_p", "top_p"},
                                                            {"min_p", "min_p"},
                                                            {"typical_p", "typical_p"},
                                                            {"epsilon_cutoff", "epsilon"},
                                                            {"eta_cutoff", "eta"},
                                                            {"repetition_penalty", "repeat_penalty"}};
  Json dials = Json::object();
  for (const auto& [theirs, ours] : kNames) {
    if (const Json& value = member(generation_config, theirs); !value.is_null()) dials[ours] = value;
  }
  const bool samples = field(generation_config, "do_sample", false);
  if (dials.empty() && !samples) return std::nullopt;
  dials["temperature"] = samples ? field(dials, "temperature", 1.0) : 0.0;
  dials["order"] = "transformers";
  return read_dials(dials);
}

}  // namespace seeit
