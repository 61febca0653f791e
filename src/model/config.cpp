#include "model/config.h"

#include <cmath>
#include <numbers>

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

// For a setting that we follow only at its usual value.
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

void read_llama_like(const Json& config, ModelConfig& model) {
  require_usual(config, "hidden_act", "silu");
  require_usual(config, "use_sliding_window", false);
  for (const Json& type : member(config, "layer_types")) {
    if (type != "full_attention" && type != "attention") unsupported("layer_types", type);
  }
  const bool llama = model.family == Family::kLlama || model.family == Family::kGranite;
  model.context = positive<int>(config, "max_position_embeddings", llama ? 2048 : 32768);
  model.layers = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  model.width = positive<int>(config, "hidden_size");
  model.mlp_width = positive<int>(config, "intermediate_size");
  model.heads = positive<int>(config, "num_attention_heads", {}, kMaxHeads);
  model.kv_heads = positive<int>(config, "num_key_value_heads", model.heads, kMaxHeads);
  const int usual_head_size = model.family == Family::kQwen3 ? 128 : model.width / model.heads;
  model.head_size = positive<int>(config, "head_dim", usual_head_size, kMaxHeadSize);
  if (model.heads % model.kv_heads != 0) {
    throw Error("{} attention heads cannot share {} key and value heads evenly.", model.heads,
                model.kv_heads);
  }
  model.norm_epsilon = positive<float>(config, "rms_norm_eps", 1e-6F);
  model.attention_output_bias = model.family != Family::kQwen2 && field(config, "attention_bias", false);
  model.qkv_bias = model.family == Family::kQwen2 || model.attention_output_bias;
  model.mlp_bias = llama && field(config, "mlp_bias", false);
  model.tied_output = field(config, "tie_word_embeddings", false);
  model.rope_frequencies = read_rope_frequencies(config, model);
}

// Granite 4 is one type for all its kinds. Those with neither Mamba layers nor experts are Granite 3 again.
void read_granite(const Json& config, ModelConfig& model) {
  model.fused_mlp = model.type == "granitemoehybrid";
  if (model.fused_mlp) {
    for (const auto& [name, usual] :
         {std::pair("num_local_experts", Json(0)), {"position_embedding_type", "rope"}}) {
      if (member(config, name) != usual) unsupported(name, member(config, name));
    }
    if (member(config, "layer_types").empty()) unsupported("layer_types", nullptr);
    model.mlp_width = positive<int>(config, "shared_intermediate_size", 1024);
    model.mlp_bias = false;
  }
  model.embedding_scale = positive<float>(config, "embedding_multiplier", 1);
  model.query_scale =
      positive<float>(config, "attention_multiplier", 1) * std::sqrt(static_cast<float>(model.head_size));
  model.update_scale = positive<float>(config, "residual_multiplier", 1);
  model.score_scale = 1 / positive<float>(config, "logits_scaling", 1);
}

void read_gpt2(const Json& config, ModelConfig& model) {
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
  if (model.width % model.heads != 0 || model.head_size > kMaxHeadSize) unsupported("n_head", model.heads);
  model.norm_epsilon = positive<float>(config, "layer_norm_epsilon", 1e-5F);
  model.qkv_bias = model.attention_output_bias = model.mlp_bias = true;
  model.tied_output = field(config, "tie_word_embeddings", true);
}

}  // namespace

ModelConfig read_config(const Json& config) {
  static const std::map<std::string, Family> families = {
      {"llama", Family::kLlama}, {"qwen2", Family::kQwen2},     {"qwen3", Family::kQwen3},
      {"gpt2", Family::kGpt2},   {"granite", Family::kGranite}, {"granitemoehybrid", Family::kGranite}};
  ModelConfig model;
  model.type = field<std::string>(config, "model_type");
  if (!families.contains(model.type)) {
    throw Error(
        "The architecture \"{}\" is not supported. Use a llama, qwen2, qwen3, granite or gpt2 model, or a "
        "served engine.",
        model.type);
  }
  if (!member(config, "quantization_config").is_null()) {
    throw Error(
        "\"quantization_config\" is not supported. Use the model's original F32, F16 or BF16 weights.");
  }
  model.family = families.at(model.type);
  if (model.family == Family::kGpt2) {
    read_gpt2(config, model);
  } else {
    read_llama_like(config, model);
  }
  if (model.family == Family::kGranite) read_granite(config, model);
  model.vocabulary = positive<int>(config, "vocab_size");
  return model;
}

std::uint64_t count_weights(const ModelConfig& config) {
  const std::uint64_t width = config.width;
  const bool gpt2 = config.family == Family::kGpt2;
  const std::uint64_t qkv = config.query_width() + 2 * config.kv_width();
  const std::uint64_t up = (gpt2 ? 1ULL : 2ULL) * config.mlp_width;
  const std::uint64_t norm = gpt2 ? 2 * width : width;
  std::uint64_t layer = width * (qkv + config.query_width() + up + config.mlp_width) + 2 * norm;
  layer += (config.qkv_bias ? qkv : 0) + (config.attention_output_bias ? width : 0) +
           (config.mlp_bias ? up + width : 0);
  if (config.family == Family::kQwen3) layer += 2ULL * config.head_size;
  const std::uint64_t embeddings = width * config.vocabulary * (config.tied_output ? 1 : 2);
  return layer * config.layers + norm + embeddings + (gpt2 ? width * config.context : 0);
}

int read_context(const Json& config) {
  const Json& text = member(config, "text_config").is_object() ? member(config, "text_config") : config;
  for (const char* name : {"max_position_embeddings", "n_positions"}) {
    if (const auto context = field_between(text, name, 2, INT32_MAX)) return *context;
  }
  throw Error("It does not say how large the context is. Give --context.");
}

}  // namespace seeit
