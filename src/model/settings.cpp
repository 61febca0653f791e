#include "model/settings.h"

#include <cmath>

#include "model/rope.h"
#include "model/setting_checks.h"

namespace seeit {
namespace {

constexpr int kMaxHeads = 1024;
constexpr int kMaxHeadSize = 1024;

// Reads what nearly every family spells as Llama does. Each layer then sees all tokens, with the first RoPE.
void read_shape(const Json& config, ModelConfig& model) {
  model.context = positive<int>(config, "max_position_embeddings");
  model.layers = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  model.width = positive<int>(config, "hidden_size");
  model.mlp_width = positive<int>(config, "intermediate_size");
  model.heads = positive<int>(config, "num_attention_heads", {}, kMaxHeads);
  model.kv_heads = positive<int>(config, "num_key_value_heads", model.heads, kMaxHeads);
  model.head_size = positive<int>(config, "head_dim", model.width / model.heads, kMaxHeadSize);
  if (model.heads % model.kv_heads != 0) {
    throw Error("{} attention heads cannot share {} key and value heads evenly.", model.heads,
                model.kv_heads);
  }
  model.norm_epsilon = positive<float>(config, "rms_norm_eps", 1e-6F);
  model.vocabulary = positive<int>(config, "vocab_size");
  model.sights.assign(model.layers, {.rope = 0});
}

// "layer_types" says which layers see a sliding window. Where it is absent, `usually_slides` does.
template <class Rule>
void read_windows(const Json& config, ModelConfig& model, const Rule& usually_slides) {
  const Json types = field<std::vector<std::string>>(config, "layer_types", {});
  for (const Json& type : types) {
    if (type != "full_attention" && type != "sliding_attention") refuse_setting("layer_types", type);
  }
  if (!types.empty() && std::ssize(types) != model.layers)
    throw Error("\"layer_types\" must name {} layers.", model.layers);
  for (int layer = 0; layer < model.layers; ++layer) {
    if (types.empty() ? usually_slides(layer) : types[layer] == "sliding_attention")
      model.sights[layer].window = positive<int>(config, "sliding_window");
  }
}

void read_silu_shape(const Json& config, ModelConfig& model) {
  require_usual(config, "hidden_act", "silu");
  read_shape(config, model);
}

const Json& rope_object(const Json& config) {
  const Json& older = member(config, "rope_scaling");
  return older.is_null() ? member(config, "rope_parameters") : older;
}

}  // namespace

std::vector<Json> no_rope(const Json& /*config*/) {
  return {};
}

std::vector<Json> partial_rope(const Json& config) {
  return {gather_rope_settings(config, rope_object(config))};
}

std::vector<Json> whole_rope(const Json& config) {
  std::vector<Json> ropes = partial_rope(config);
  require_usual(ropes[0], "partial_rotary_factor", 1);
  return ropes;
}

std::vector<Json> gemma3_ropes(const Json& config) {
  const Json& both = member(config, "rope_parameters");
  const Json& far = member(both, "full_attention");
  Json near = member(both, "sliding_attention");
  if (near.is_null()) near = {{"rope_theta", member(config, "rope_local_base_freq")}};
  return {gather_rope_settings(config, far.is_null() ? rope_object(config) : far),
          gather_rope_settings(config, near)};
}

void read_llama_settings(const Json& config, ModelConfig& model) {
  require_usual(config, "use_sliding_window", false);
  for (const Json& type : member(config, "layer_types")) {
    if (type == "mamba")
      throw Unsupported(
          "It has state-space layers (\"layer_types\": \"mamba\"), which the built-in engine does not run.");
    if (type != "full_attention" && type != "attention") refuse_setting("layer_types", type);
  }
  read_silu_shape(config, model);
}

void read_mistral_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  read_windows(config, model, [&](int) { return !member(config, "sliding_window").is_null(); });
}

void read_qwen_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  const bool slides =
      field(config, "use_sliding_window", false) && !member(config, "sliding_window").is_null();
  read_windows(config, model,
               [&](int layer) { return slides && layer >= field<int>(config, "max_window_layers"); });
}

void read_smollm3_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  // Despite its name, this list has a 1 for each layer that does have RoPE.
  const auto turns = field<std::vector<int>>(config, "no_rope_layers", {});
  if (!turns.empty() && std::ssize(turns) < model.layers)
    throw Error("\"no_rope_layers\" must list {} layers.", model.layers);
  const int interval = positive<int>(config, "no_rope_layer_interval", 4);
  for (int layer = 0; layer < model.layers; ++layer) {
    if (turns.empty() ? (layer + 1) % interval == 0 : turns[layer] == 0) model.sights[layer].rope.reset();
  }
  const bool slides =
      field(config, "use_sliding_window", false) && !member(config, "sliding_window").is_null();
  read_windows(config, model, [&](int layer) { return slides && !model.sights[layer].rope; });
}

void read_gemma3_settings(const Json& config, ModelConfig& model) {
  require_usual(config, "hidden_activation", "gelu_pytorch_tanh");
  require_usual(config, "use_bidirectional_attention", false);
  for (const char* cap : {"attn_logit_softcapping", "final_logit_softcapping"})
    require_usual(config, cap, nullptr);
  read_shape(config, model);
  const int interval = positive<int>(config, "sliding_window_pattern", 6);
  read_windows(config, model, [&](int layer) { return (layer + 1) % interval != 0; });
  for (Sight& sight : model.sights) sight.rope = sight.window == kNoWindow ? 0 : 1;
  model.embedding_scale = std::sqrt(static_cast<float>(model.width));
  model.query_scale =
      std::sqrt(static_cast<float>(model.head_size) / positive<float>(config, "query_pre_attn_scalar"));
}

void read_granite_settings(const Json& config, ModelConfig& model) {
  read_llama_settings(config, model);
  model.embedding_scale = positive<float>(config, "embedding_multiplier", 1);
  model.query_scale =
      positive<float>(config, "attention_multiplier", 1) * std::sqrt(static_cast<float>(model.head_size));
  model.update_scale = positive<float>(config, "residual_multiplier", 1);
  model.score_scale = 1 / positive<float>(config, "logits_scaling", 1);
}

// Granite 4 has one type for all its kinds. Those with neither Mamba layers nor experts run as Granite 3
// does.
void read_granite4_settings(const Json& config, ModelConfig& model) {
  read_granite_settings(config, model);
  for (const auto& [name, usual] :
       {std::pair("num_local_experts", Json(0)), {"position_embedding_type", "rope"}}) {
    if (member(config, name) != usual) refuse_setting(name, member(config, name));
  }
  if (member(config, "layer_types").empty()) refuse_setting("layer_types", nullptr);
  model.mlp_width = positive<int>(config, "shared_intermediate_size", 1024);
}

void read_gpt2_settings(const Json& config, ModelConfig& model) {
  if (member(config, "activation_function") != "gelu_pytorch_tanh") {
    require_usual(config, "activation_function", "gelu_new");
  }
  require_usual(config, "scale_attn_weights", true);
  require_usual(config, "scale_attn_by_inverse_layer_idx", false);
  require_usual(config, "add_cross_attention", false);
  model.context = positive<int>(config, "n_positions", 1024);
  model.layers = positive<int>(config, "n_layer", 12, kMaxLayers);
  model.width = positive<int>(config, "n_embd", 768);
  model.mlp_width = positive<int>(config, "n_inner", 4 * model.width);
  model.heads = model.kv_heads = positive<int>(config, "n_head", 12, kMaxHeads);
  model.head_size = model.width / model.heads;
  if (model.width % model.heads != 0 || model.head_size > kMaxHeadSize) refuse_setting("n_head", model.heads);
  model.norm_epsilon = positive<float>(config, "layer_norm_epsilon", 1e-5F);
  model.vocabulary = positive<int>(config, "vocab_size");
  model.learns_positions = true;
  model.sights.resize(model.layers);
}

}  // namespace seeit
