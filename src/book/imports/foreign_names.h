#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace seeit {

// A dial that other programs hold as one number.
struct ForeignNumber {
  const char* dial;
  // The first is that of SillyTavern's presets for text completion. Where several are given, the first wins.
  std::initializer_list<std::string_view> names;
  double per_unit = 1;
};

inline const ForeignNumber kForeignNumbers[] = {
    {"temperature", {"temp", "temperature"}},
    {"top_k", {"top_k"}},
    {"top_p", {"top_p"}},
    {"min_p", {"min_p"}},
    {"top_a", {"top_a"}},
    {"typical_p", {"typical_p", "typical"}},
    {"tail_free", {"tfs", "tfs_z", "tail_free_sampling"}},
    {"top_n_sigma", {"nsigma", "top_n_sigma"}},
    {"epsilon", {"epsilon_cutoff"}, 10'000},
    {"eta", {"eta_cutoff"}, 10'000},
    {"repeat_penalty", {"rep_pen", "repetition_penalty", "repeat_penalty"}},
    {"frequency_penalty", {"freq_pen", "frequency_penalty", "repetition_penalty_frequency"}},
    {"presence_penalty", {"presence_pen", "presence_penalty", "repetition_penalty_presence"}},
    {"mirostat", {"mirostat_mode", "mirostat"}},
    {"mirostat_tau", {"mirostat_tau"}},
    {"mirostat_eta", {"mirostat_eta"}},
    {"adaptive_target", {"adaptive_target"}},
    {"adaptive_decay", {"adaptive_decay"}},
    {"cfg_scale", {"guidance_scale", "cfg_scale"}},
    {"xtc_probability", {"xtc_probability"}},
    {"xtc_threshold", {"xtc_threshold"}},
    {"smoothing_factor", {"smoothing_factor"}},
    {"smoothing_curve", {"smoothing_curve"}},
    {"dry_multiplier", {"dry_multiplier"}},
    {"dry_base", {"dry_base"}},
    {"dry_allowed_length", {"dry_allowed_length"}},
};

// A stage's name in each back end's order. It is empty where that one has no such stage.
struct ForeignStage {
  std::string_view ours;
  std::string_view llama;
  std::initializer_list<std::string_view> webui;
  int kobold = -1;
};

inline const ForeignStage kForeignStages[] = {
    {"penalties", "penalties", {"repetition_penalty", "presence_penalty", "frequency_penalty"}, 6},
    {"dry", "dry", {"dry"}},
    {"top_n_sigma", "top_n_sigma", {"top_n_sigma"}},
    {"top_k", "top_k", {"top_k"}, 0},
    {"tail_free", "tfs_z", {"tfs"}, 3},
    {"typical_p", "typ_p", {"typical_p"}, 4},
    {"top_p", "top_p", {"top_p"}, 2},
    {"min_p", "min_p", {"min_p"}},
    {"top_a", "", {"top_a"}, 1},
    {"epsilon", "", {"epsilon_cutoff"}},
    {"eta", "", {"eta_cutoff"}},
    {"xtc", "xtc", {"xtc"}},
    {"temperature", "temperature", {"temperature", "dynamic_temperature"}, 5},
    {"smoothing", "", {"quadratic_sampling"}},
};

}  // namespace seeit
