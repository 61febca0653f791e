#include "model/settings.h"

#include <cmath>

#include "model/rope.h"
#include "model/setting_checks.h"

namespace seeit {
namespace {

constexpr int kMaxHeads = 1024;
constexpr int kMaxHeadSize = 1024;
constexpr int kMaxExperts = 4096;
constexpr int kMaxTaps = 64;

void require_even_sharing(const MixerShape& mixer) {
  if (mixer.heads % mixer.kv_heads != 0) {
    throw Error("{} attention heads cannot share {} key and value heads evenly.", mixer.heads,
                mixer.kv_heads);
  }
}

// Reads what nearly every family spells as Llama does. Each layer then sees all tokens, with the first RoPE.
void read_shape(const Json& config, ModelConfig& model, const char* mlp_width = "intermediate_size") {
  model.context = positive<int>(config, "max_position_embeddings");
  model.layers = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  model.width = positive<int>(config, "hidden_size");
  MixerShape mixer{.heads = positive<int>(config, "num_attention_heads", {}, kMaxHeads), .rope = 0};
  mixer.kv_heads = positive<int>(config, "num_key_value_heads", mixer.heads, kMaxHeads);
  mixer.head_size = positive<int>(config, "head_dim", model.width / mixer.heads, kMaxHeadSize);
  require_even_sharing(mixer);
  model.norm_epsilon = positive<float>(config, "rms_norm_eps", 1e-6F);
  model.vocabulary = positive<int>(config, "vocab_size");
  model.shapes.assign(model.layers, {mixer, positive<int>(config, mlp_width)});
}

// Lists the layers to which "layer_types" gives that type. Where the list is absent, `usually` tells them.
template <class Rule>
std::vector<int> layers_of_type(const char* wanted, const Json& config, int layers, const Rule& usually) {
  const auto types = field<std::vector<std::string>>(config, "layer_types", {});
  for (const std::string& type : types) {
    if (type != "full_attention" && type != wanted) refuse_setting("layer_types", type);
  }
  if (!types.empty() && std::ssize(types) != layers)
    throw Error("\"layer_types\" must name {} layers.", layers);
  std::vector<int> found;
  for (int layer = 0; layer < layers; ++layer) {
    if (types.empty() ? usually(layer) : types[layer] == wanted) found.push_back(layer);
  }
  return found;
}

template <class Rule>
void read_windows(const Json& config, ModelConfig& model, const Rule& usually_slides) {
  for (const int layer : layers_of_type("sliding_attention", config, model.layers, usually_slides))
    model.shapes[layer].mixer.window = positive<int>(config, "sliding_window");
}

bool uses_a_window(const Json& config) {
  return field(config, "use_sliding_window", false) && !member(config, "sliding_window").is_null();
}

// Gives every layer experts, beside whatever MLP it has.
void read_experts(const Json& config, ModelConfig& model, const char* chosen, const char* width) {
  const char* count = member(config, "num_experts").is_null() ? "num_local_experts" : "num_experts";
  model.experts.count = positive<int>(config, count, {}, kMaxExperts);
  model.experts.chosen = positive<int>(config, chosen, {}, model.experts.count);
  model.experts.width = positive<int>(config, width);
  for (LayerShape& shape : model.shapes) shape.has_experts = true;
}

void read_delta_nets(const Json& config, ModelConfig& model) {
  const MixerShape mixer{.kind = MixerKind::kDeltaNet,
                         .heads = positive<int>(config, "linear_num_value_heads", 32, kMaxHeads),
                         .kv_heads = positive<int>(config, "linear_num_key_heads", 16, kMaxHeads),
                         .head_size = positive<int>(config, "linear_value_head_dim", 128, kMaxHeadSize),
                         .taps = positive<int>(config, "linear_conv_kernel_dim", 4, kMaxTaps),
                         .key_size = positive<int>(config, "linear_key_head_dim", 128, kMaxHeadSize)};
  require_even_sharing(mixer);
  require_usual(config, "hidden_act", "silu");
  require_usual(config, "attn_output_gate", true);
  const int interval = positive<int>(config, "full_attention_interval", 4);
  for (const int layer : layers_of_type("linear_attention", config, model.layers,
                                        [&](int each) { return (each + 1) % interval != 0; }))
    model.shapes[layer].mixer = mixer;
}

void read_gemma_shape(const Json& config, ModelConfig& model) {
  require_usual(config, "hidden_activation", "gelu_pytorch_tanh");
  require_usual(config, "attn_logit_softcapping", nullptr);
  read_shape(config, model);
  const int interval = positive<int>(config, "sliding_window_pattern", 6);
  read_windows(config, model, [&](int layer) { return (layer + 1) % interval != 0; });
  for (LayerShape& shape : model.shapes) shape.mixer.rope = shape.mixer.window == kNoWindow ? 0 : 1;
  model.embedding_scale = std::sqrt(static_cast<float>(model.width));
}

// Each of the last layers reads the keys and values of the latest layer of its kind that makes any.
void lend_keys(const Json& config, ModelConfig& model) {
  const int makers =
      model.layers - field_between(config, "num_kv_shared_layers", 0, model.layers).value_or(0);
  for (int layer = makers; layer < model.layers; ++layer) {
    MixerShape& mixer = model.shapes[layer].mixer;
    for (int maker = 0; maker < makers; ++maker) {
      if (model.mixer(maker).window == mixer.window) mixer.lender = maker;
    }
    if (!mixer.lender) throw Error("Layer {} shares keys and values that no layer makes.", layer);
    if (field(config, "use_double_wide_mlp", false)) model.shapes[layer].mlp_width *= 2;
  }
}

int lfm2_mlp_width(const Json& config) {
  const int given = positive<int>(config, "block_ff_dim", positive<int>(config, "intermediate_size"));
  if (!field(config, "block_auto_adjust_ff_dim", true)) return given;
  const int cut = 2 * given / 3;
  if (member(config, "block_ffn_dim_multiplier").is_null()) return cut;
  const auto scaled = static_cast<int>(cut * positive<double>(config, "block_ffn_dim_multiplier", {}, 16));
  const int step = positive<int>(config, "block_multiple_of", 256);
  return (scaled + step - 1) / step * step;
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

std::vector<Json> gemma_ropes(const Json& config) {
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

void read_ministral3_settings(const Json& config, ModelConfig& model) {
  read_mistral_settings(config, model);
  const Json rope = partial_rope(config)[0];
  if (const float rate = field(rope, "llama_4_scaling_beta", 0.0F); rate != 0)
    model.query_growth = {rate, positive<int>(rope, "original_max_position_embeddings")};
}

void read_qwen_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  read_windows(config, model, [&](int layer) {
    return uses_a_window(config) && layer >= field<int>(config, "max_window_layers");
  });
}

void read_qwen3_experts_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  read_windows(config, model, [&](int) { return uses_a_window(config); });
  read_experts(config, model, "num_experts_per_tok", "moe_intermediate_size");
  model.experts.weights_sum_to_1 = field(config, "norm_topk_prob", false);
  const auto dense = field<std::vector<int>>(config, "mlp_only_layers", {});
  const int step = positive<int>(config, "decoder_sparse_step", 1);
  for (int layer = 0; LayerShape& shape : model.shapes) {
    shape.has_experts = std::ranges::count(dense, layer) == 0 && (layer + 1) % step == 0;
    if (shape.has_experts) shape.mlp_width = 0;
    ++layer;
  }
}

void read_qwen35_settings(const Json& config, ModelConfig& model) {
  read_shape(config, model);
  read_delta_nets(config, model);
}

void read_qwen35_experts_settings(const Json& config, ModelConfig& model) {
  read_shape(config, model, "shared_expert_intermediate_size");
  read_delta_nets(config, model);
  read_experts(config, model, "num_experts_per_tok", "moe_intermediate_size");
}

void read_smollm3_settings(const Json& config, ModelConfig& model) {
  read_silu_shape(config, model);
  // Despite its name, this list has a 1 for each layer that does have RoPE.
  const auto turns = field<std::vector<int>>(config, "no_rope_layers", {});
  if (!turns.empty() && std::ssize(turns) < model.layers)
    throw Error("\"no_rope_layers\" must list {} layers.", model.layers);
  const int interval = positive<int>(config, "no_rope_layer_interval", 4);
  for (int layer = 0; layer < model.layers; ++layer) {
    if (turns.empty() ? (layer + 1) % interval == 0 : turns[layer] == 0)
      model.shapes[layer].mixer.rope.reset();
  }
  read_windows(config, model, [&](int layer) { return uses_a_window(config) && !model.mixer(layer).rope; });
}

void read_gemma3_settings(const Json& config, ModelConfig& model) {
  require_usual(config, "use_bidirectional_attention", false);
  require_usual(config, "final_logit_softcapping", nullptr);
  read_gemma_shape(config, model);
  for (LayerShape& shape : model.shapes) {
    shape.mixer.query_scale = std::sqrt(static_cast<float>(shape.mixer.head_size) /
                                        positive<float>(config, "query_pre_attn_scalar"));
  }
}

void read_gemma4_settings(const Json& config, ModelConfig& model) {
  require_usual(config, "use_bidirectional_attention", "vision");
  require_usual(config, "per_layer_config", nullptr);
  read_gemma_shape(config, model);
  model.shapes.back().mixer.window = kNoWindow;
  model.shapes.back().mixer.rope = 0;
  for (LayerShape& shape : model.shapes) {
    MixerShape& mixer = shape.mixer;
    if (mixer.window == kNoWindow) {
      mixer.head_size = positive<int>(config, "global_head_dim", mixer.head_size, kMaxHeadSize);
      mixer.keys_are_values = field(config, "attention_k_eq_v", false);
      if (mixer.keys_are_values)
        mixer.kv_heads = positive<int>(config, "num_global_key_value_heads", mixer.kv_heads, kMaxHeads);
      require_even_sharing(mixer);
    }
    mixer.query_scale = std::sqrt(static_cast<float>(mixer.head_size));  // It undoes the usual factor.
  }
  lend_keys(config, model);
  if (field(config, "enable_moe_block", false)) {
    const bool older = member(config, "moe_intermediate_size").is_null();
    read_experts(config, model, "top_k_experts",
                 older ? "expert_intermediate_size" : "moe_intermediate_size");
  }
  model.layer_embedding_size =
      field_between(config, "hidden_size_per_layer_input", 0, kMaxHeadSize).value_or(0);
  if (!member(config, "final_logit_softcapping").is_null())
    model.score_cap = positive<float>(config, "final_logit_softcapping");
}

void read_lfm2_settings(const Json& config, ModelConfig& model) {
  read_shape(config, model);
  model.norm_epsilon = positive<float>(config, "norm_eps", 1e-5F);
  const int mlp_width = lfm2_mlp_width(config);
  for (LayerShape& shape : model.shapes) shape.mlp_width = mlp_width;
  const auto attending = optional_field<std::vector<int>>(config, "full_attn_idxs");
  const auto is_not_listed = [&](int layer) {
    return attending && std::ranges::count(*attending, layer) == 0;
  };
  for (const int layer : layers_of_type("conv", config, model.layers, is_not_listed)) {
    model.shapes[layer].mixer = {.kind = MixerKind::kConvolution,
                                 .head_size = model.width,
                                 .taps = positive<int>(config, "conv_L_cache", 3, kMaxTaps)};
  }
}

void read_granite_settings(const Json& config, ModelConfig& model) {
  read_llama_settings(config, model);
  model.embedding_scale = positive<float>(config, "embedding_multiplier", 1);
  for (LayerShape& shape : model.shapes) {
    shape.mixer.query_scale = positive<float>(config, "attention_multiplier", 1) *
                              std::sqrt(static_cast<float>(shape.mixer.head_size));
  }
  model.update_scale = positive<float>(config, "residual_multiplier", 1);
  model.score_scale = 1 / positive<float>(config, "logits_scaling", 1);
}

void read_granite_experts_settings(const Json& config, ModelConfig& model) {
  read_granite_settings(config, model);
  read_experts(config, model, "num_experts_per_tok", "intermediate_size");
  for (LayerShape& shape : model.shapes) shape.mlp_width = 0;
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
  for (LayerShape& shape : model.shapes)
    shape.mlp_width = positive<int>(config, "shared_intermediate_size", 1024);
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
  const int heads = positive<int>(config, "n_head", 12, kMaxHeads);
  if (model.width % heads != 0 || model.width / heads > kMaxHeadSize) refuse_setting("n_head", heads);
  model.shapes.assign(model.layers,
                      {.mixer = {.heads = heads, .kv_heads = heads, .head_size = model.width / heads},
                       .mlp_width = positive<int>(config, "n_inner", 4 * model.width)});
  model.norm_epsilon = positive<float>(config, "layer_norm_epsilon", 1e-5F);
  model.vocabulary = positive<int>(config, "vocab_size");
  model.learns_positions = true;
}

}  // namespace seeit
