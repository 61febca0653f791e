#pragma once

#include "model/config.h"

namespace seeit {

// Gathers one RoPE's settings into an object. `own` is its "rope_parameters", or the older "rope_scaling";
// what that lacks comes from the top of the config.
Json gather_rope_settings(const Json& config, const Json& own);

// Works out the frequencies.
Rope read_rope(const Json& settings, int head_size, int context);

}  // namespace seeit
