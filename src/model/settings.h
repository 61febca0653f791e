#pragma once

#include "model/config.h"

namespace seeit {

// Each of these finds the settings of a family's RoPEs in config.json.
std::vector<Json> no_rope(const Json& config);
std::vector<Json> whole_rope(const Json& config);
std::vector<Json> partial_rope(const Json& config);  // May turn only the start of each head.
std::vector<Json> gemma_ropes(const Json& config);   // The second is for the layers that see a window.

// Each of these reads one dialect of config.json into a `model` whose family is already set.
void read_llama_settings(const Json& config, ModelConfig& model);
void read_mistral_settings(const Json& config, ModelConfig& model);
void read_ministral3_settings(const Json& config, ModelConfig& model);
void read_qwen_settings(const Json& config, ModelConfig& model);
void read_qwen3_experts_settings(const Json& config, ModelConfig& model);
void read_qwen35_settings(const Json& config, ModelConfig& model);
void read_qwen35_experts_settings(const Json& config, ModelConfig& model);
void read_smollm3_settings(const Json& config, ModelConfig& model);
void read_gemma3_settings(const Json& config, ModelConfig& model);
void read_gemma4_settings(const Json& config, ModelConfig& model);
void read_lfm2_settings(const Json& config, ModelConfig& model);
void read_granite_settings(const Json& config, ModelConfig& model);
void read_granite_experts_settings(const Json& config, ModelConfig& model);
void read_granite4_settings(const Json& config, ModelConfig& model);
void read_gpt2_settings(const Json& config, ModelConfig& model);

}  // namespace seeit
