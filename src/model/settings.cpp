#include "model/settings.h"

#include <cmath>
#include <numbers>

#include "model/family.h"

namespace seeit {
namespace {

constexpr int kMaxLayers = 1024;
constexpr int kMaxHeads = 1024;
constexpr int kMaxHeadSize = 1024;
constexpr int kMaxSize = 1 << 24;

[[noreturn]] void unsupported(std::string_view name, const Json& value) {
  throw Error("\"{}\": {} is not supported by the built-in engine. Use a model without it.", name,
              excerpt(value));
}

// Refuses any value but the usual one, for a setting that the forward pass does not follow.
void require_usual(const Json& config, std::string_view name, const Json& usual) {
  const Json& value = member(config, name);
  if (!value.is_null() && value != usual) unsupported(name, value);
}

template <class T>
T positive(const Json& config, std::string_view name, std::optional<T> fallback = {}, T most = kMaxSize) {
  const T value = fallback ? field<T>(config, name, *fallback) : field<T>(config, name);
  if (value <= 0 || value > most)
    throw Error("\"{}\" must be above 0 and at most {}, not {}.", name, most, value);
  return value;
}

// Llama 3.1 slows the long waves by `factor`, leaves the short ones, and blends those in between.
double llama3_frequency(double frequency, const Json& rope, int context) {
  const auto factor = positive<double>(rope, "factor");
  const auto low = positive<double>(rope, "low_freq_factor");
  const auto high = positive<double>(rope, "high_freq_factor");
  const auto trained = positive<double>(rope, "original_max_position_embeddings", context);
  const double turns = trained * frequency / (2 * std::numbers::pi);
  if (turns <= low) return frequency / factor;
  if (turns >= high) return frequency;
  return std::lerp(frequency / factor, frequency, (turns - low) / (high - low));
}

std::vector<float> read_rope_frequencies(const Json& config, const ModelConfig& model) {
  const Json& older = member(config, "rope_scaling");
  const Json& rope = older.is_null() ? member(config, "rope_parameters") : older;
  const auto type = field(rope, "rope_type", field<std::string>(rope, "type", "default"));
  if (type != "default" && type != "linear" && type != "llama3") unsupported("rope_type", type);
  for (const Json* place : {&config, &rope}) require_usual(*place, "partial_rotary_factor", 1);
  if (model.head_size % 2 != 0) unsupported("head_dim", model.head_size);

  const auto theta = positive<double>(rope, "rope_theta", field(config, "rope_theta", 10000.0), 1e30);
  std::vector<float> frequencies;
  for (int pair = 0; pair < model.head_size / 2; ++pair) {
    double frequency = std::pow(theta, -2.0 * pair / model.head_size);
    if (type == "linear") frequency /= positive<double>(rope, "factor");
    if (type == "llama3") frequency = llama3_frequency(frequency, rope, model.context);
    frequencies.push_back(static_cast<float>(frequency));
  }
  return frequencies;
}

}  // namespace

void read_llama_settings(const Json& config, ModelConfig& model) {
  require_usual(config, "hidden_act", "silu");
  require_usual(config, "use_sliding_window", false);
  for (const Json& type : member(config, "layer_types")) {
    if (type != "full_attention" && type != "attention") unsupported("layer_types", type);
  }
  model.context = positive<int>(config, "max_position_embeddings", model.family->usual_context);
  model.layers = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  model.width = positive<int>(config, "hidden_size");
  model.mlp_width = positive<int>(config, "intermediate_size");
  model.heads = positive<int>(config, "num_attention_heads", {}, kMaxHeads);
  model.kv_heads = positive<int>(config, "num_key_value_heads", model.heads, kMaxHeads);
  const int usual_head_size = model.family->usual_head_size.value_or(model.width / model.heads);
  model.head_size = positive<int>(config, "head_dim", usual_head_size, kMaxHeadSize);
  if (model.heads % model.kv_heads != 0) {
    throw Error("{} attention heads cannot share {} key and value heads evenly.", model.heads,
                model.kv_heads);
  }
  model.norm_epsilon = positive<float>(config, "rms_norm_eps", 1e-6F);
  model.vocabulary = positive<int>(config, "vocab_size");
  model.rope_frequencies = read_rope_frequencies(config, model);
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
    if (member(config, name) != usual) unsupported(name, member(config, name));
  }
  if (member(config, "layer_types").empty()) unsupported("layer_types", nullptr);
  model.mlp_width = positive<int>(config, "shared_intermediate_size", 1024);
}

void read_gpt2_settings(const Json& config, ModelConfig& model) {
  if (member(config, "activation_function") != "gelu_pytorch_tanh") {
    require_usual(config, "activation_function", "gelu_new");
  }
  require_usual(config, "scale_attn_weights", true);
  require_usual(config, "scale_attn_by_inverse_layer_idx", false);
  require_usual(config, "add_cross_attention", false);
  model.context = positive<int>(config, "n_positions", model.family->usual_context);
  model.layers = positive<int>(config, "n_layer", 12, kMaxLayers);
  model.width = positive<int>(config, "n_embd", 768);
  model.mlp_width = positive<int>(config, "n_inner", 4 * model.width);
  model.heads = model.kv_heads = positive<int>(config, "n_head", 12, kMaxHeads);
  model.head_size = model.width / model.heads;
  if (model.width % model.heads != 0 || model.head_size > kMaxHeadSize) unsupported("n_head", model.heads);
  model.norm_epsilon = positive<float>(config, "layer_norm_epsilon", 1e-5F);
  model.vocabulary = positive<int>(config, "vocab_size");
}

}  // namespace seeit
