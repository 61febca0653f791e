#pragma once

#include "model/config.h"

// Each of these reads one dialect of config.json into a `model` whose family is already set.
namespace seeit {

void read_llama_settings(const Json& config, ModelConfig& model);
void read_granite_settings(const Json& config, ModelConfig& model);
void read_granite4_settings(const Json& config, ModelConfig& model);
void read_gpt2_settings(const Json& config, ModelConfig& model);

}  // namespace seeit
