#include "model/gguf/gguf_families.h"

#include "model/gguf/moving_settings.h"

namespace seeit {
namespace {

constexpr std::uint64_t kMaxRopeFactors = 512;

Json take_factors(Tensors& tensors, const std::string& name) {
  const auto found = tensors.extract(name + ".weight");
  if (!found) return nullptr;
  if (found.mapped()->size() > kMaxRopeFactors) throw Error("{} has too many numbers.", name);
  std::vector<float> factors(found.mapped()->size());
  found.mapped()->read(0, factors);
  return factors;
}

Json rope_scaling(Json& own, Tensors& tensors) {
  Json rope = {{"rope_type", "linear"}};
  move_settings(own, rope,
                {{"rope.scaling.type", "rope_type"},
                 {"rope.scale_linear", "factor"},
                 {"rope.scaling.factor", "factor"},
                 {"rope.scaling.yarn_attn_factor", "attention_factor"},
                 {"rope.scaling.yarn_truncate", "truncate"},
                 {"rope.scaling.yarn_beta_fast", "beta_fast"},
                 {"rope.scaling.yarn_beta_slow", "beta_slow"},
                 {"rope.scaling.beta_fast", "beta_fast"},
                 {"rope.scaling.beta_slow", "beta_slow"}});
  for (const char* name : {"rope.scaling.yarn_ext_factor", "rope.scaling.extrapolation_factor"})
    take_usual(own, name, 1);
  if (rope["rope_type"] == "none" || !rope.contains("factor")) rope = {{"rope_type", "default"}};

  // Llama 3's slowing is stored as one list, which is LongRoPE with the same list for short and long.
  const Json both = take_factors(tensors, "rope_freqs");
  const Json longer = both.is_null() ? take_factors(tensors, "rope_factors_long") : both;
  const Json shorter = both.is_null() ? take_factors(tensors, "rope_factors_short") : both;
  if (longer.is_null()) {
    take_usual(own, "rope.scaling.attn_factor", 1);
    return rope;
  }
  if (rope.contains("factor") && rope["rope_type"] != "longrope")
    refuse_setting("rope.scaling.type", rope["rope_type"]);
  rope = {
      {"rope_type", "longrope"}, {"long_factor", longer}, {"short_factor", shorter}, {"attention_factor", 1}};
  move_settings(own, rope, {{"rope.scaling.attn_factor", "attention_factor"}});
  return rope;
}

// Spells out a list of a yes or no for each layer, which own_settings() may have cut to one value.
std::vector<bool> for_each_layer(const Json& pattern, const Json& config, const char* name) {
  if (!pattern.is_boolean()) return checked<std::vector<bool>>(pattern, name);
  return std::vector(positive<int>(config, "num_hidden_layers", {}, kMaxLayers), pattern.get<bool>());
}

// Spells out a list of a number for each layer, in the same way.
std::vector<int> take_for_each_layer(Json& own, const Json& config, const char* name) {
  const int layers = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  auto numbers = member(own, name).is_array() ? field<std::vector<int>>(own, name)
                                              : std::vector(layers, field<int>(own, name));
  if (std::ssize(numbers) < layers) throw Error("\"{}\" must list {} layers.", name, layers);
  own.erase(name);
  numbers.resize(layers);
  return numbers;
}

// Reads a list that has a 0 for each layer with no attention. Gives those layers the type `other`.
void move_kv_heads_by_layer(Json& own, Json& config, const char* other) {
  const std::vector<int> heads = take_for_each_layer(own, config, "attention.head_count_kv");
  const int most = std::ranges::max(heads);
  config["num_key_value_heads"] = std::max(most, 1);
  config["layer_types"] = Json::array();
  for (const int count : heads) {
    if (count != 0 && count != most) refuse_setting("attention.head_count_kv", heads);
    config["layer_types"].push_back(count == 0 ? other : "full_attention");
  }
}

void move_expert_settings(Json& own, Json& config) {
  config["norm_topk_prob"] = true;  // llama.cpp's converter does not say, and llama.cpp takes it for granted.
  move_settings(own, config,
                {{"expert_count", "num_experts"},
                 {"expert_used_count", "num_experts_per_tok"},
                 {"expert_feed_forward_length", "moe_intermediate_size"},
                 {"norm_top_k_prob", "norm_topk_prob"}});
  constexpr int kSoftmax = 1;
  take_usual(own, "expert_gating_func", kSoftmax);
  take_usual(own, "expert_weights_scale", 1);
}

// The last blocks may be there only to draft later tokens.
void drop_drafting_layers(Json& own, Json& config, Tensors& tensors) {
  const int blocks = positive<int>(config, "num_hidden_layers", {}, kMaxLayers);
  const int layers = blocks - field_between(own, "nextn_predict_layers", 0, blocks - 1).value_or(0);
  own.erase("nextn_predict_layers");
  config["num_hidden_layers"] = layers;
  std::erase_if(tensors, [](const auto& tensor) { return tensor.first.starts_with("mtp."); });
  for (int block = layers; block < blocks; ++block) {
    const std::string prefix = fmt::format("blk.{}.", block);
    std::erase_if(tensors, [&](const auto& tensor) { return tensor.first.starts_with(prefix); });
  }
}

void move_qwen35_settings(Json& own, Json& config, Tensors& tensors) {
  drop_drafting_layers(own, config, tensors);
  config["linear_value_head_dim"] =
      positive<int>(own, "ssm.inner_size") / positive<int>(own, "ssm.time_step_rank");
  move_settings(own, config,
                {{"ssm.conv_kernel", "linear_conv_kernel_dim"},
                 {"ssm.state_size", "linear_key_head_dim"},
                 {"ssm.group_count", "linear_num_key_heads"},
                 {"ssm.time_step_rank", "linear_num_value_heads"},
                 {"full_attention_interval", "full_attention_interval"},
                 {"expert_shared_feed_forward_length", "shared_expert_intermediate_size"}});
  take_usual(own, "ssm.v_head_reordered", true);
  if (member(own, "attention.head_count_kv").is_array())
    move_kv_heads_by_layer(own, config, "linear_attention");
  if (const Json pattern = take(own, "attention.recurrent_layers"); !pattern.is_null()) {
    std::vector<bool> recurrent = for_each_layer(pattern, config, "attention.recurrent_layers");
    recurrent.resize(config["num_hidden_layers"]);
    config["layer_types"] = Json::array();
    for (const bool each : recurrent)
      config["layer_types"].push_back(each ? "linear_attention" : "full_attention");
  }
  // These say how RoPE treats a picture's rows and columns. In text, all its sections turn alike.
  for (const char* name :
       {"rope.dimension_sections", "rope.mrope_section", "mrope_sections", "rope.mrope_interleaved"})
    own.erase(name);
}

// The layers with a window and the others each have one size of head, and one number of key heads.
void move_gemma4_settings(Json& own, Json& config, Tensors& tensors) {
  config["global_head_dim"] = config["head_dim"];
  config["hidden_size_per_layer_input"] = 0;
  config["enable_moe_block"] = config.contains("num_experts");
  config["top_k_experts"] = member(config, "num_experts_per_tok");
  move_settings(own, config,
                {{"attention.key_length_swa", "head_dim"},
                 {"attention.sliding_window", "sliding_window"},
                 {"attention.shared_kv_layers", "num_kv_shared_layers"},
                 {"embedding_length_per_layer_input", "hidden_size_per_layer_input"},
                 {"final_logit_softcapping", "final_logit_softcapping"},
                 {"rope.freq_base_swa", "rope_local_base_freq"}});
  for (const char* name : {"attention.value_length_swa", "rope.dimension_count_swa"})
    take_usual(own, name, config["head_dim"]);
  const char* pattern = "attention.sliding_window_pattern";
  const std::vector<bool> slides = for_each_layer(take(own, pattern), config, pattern);
  const std::vector<int> kv_heads = take_for_each_layer(own, config, "attention.head_count_kv");
  if (slides.size() != kv_heads.size()) throw Error("\"{}\" must list {} layers.", pattern, kv_heads.size());
  for (std::size_t layer = 0; layer < slides.size(); ++layer) {
    config["layer_types"].push_back(slides[layer] ? "sliding_attention" : "full_attention");
    config[slides[layer] ? "num_key_value_heads" : "num_global_key_value_heads"] = kv_heads[layer];
    const auto has = [&](const char* name) {
      return tensors.contains(fmt::format("blk.{}.{}.weight", layer, name));
    };
    if (has("attn_k") && !has("attn_v")) config["attention_k_eq_v"] = true;
  }
  if (!config.contains("num_key_value_heads")) config["num_key_value_heads"] = kv_heads[0];
  if (!member(own, "feed_forward_length").is_array()) return;
  config["intermediate_size"] = take_for_each_layer(own, config, "feed_forward_length")[0];
  config["use_double_wide_mlp"] = true;  // If that is not so, a tensor's shape will say.
}

void move_lfm2_settings(Json& own, Json& config, const Tensors& tensors) {
  move_kv_heads_by_layer(own, config, "conv");
  move_settings(own, config, {{"shortconv.l_cache", "conv_L_cache"}});
  config["norm_eps"] = member(config, "rms_norm_eps");
  config["block_auto_adjust_ff_dim"] = false;
  // Some of Ollama's files give the width from before it was cut by a third.
  if (const auto gate = tensors.find("blk.0.ffn_gate.weight"); gate != tensors.end())
    config["intermediate_size"] = gate->second->shape()[0];
  config["conv_bias"] = std::ranges::any_of(
      tensors, [](const auto& tensor) { return tensor.first.ends_with(".shortconv.conv.bias"); });
}

// The second name of each pair is Ollama's.
void move_mistral3_settings(Json& own, Json& config) {
  Json& rope = config["rope_scaling"];
  rope["mscale"] = 1;
  move_settings(own, rope,
                {{"rope.scaling.yarn_log_multiplier", "mscale_all_dim"},
                 {"rope.scaling.mscale_all_dim", "mscale_all_dim"},
                 {"attention.temperature_scale", "llama_4_scaling_beta"},
                 {"rope.scaling_beta", "llama_4_scaling_beta"},
                 {"rope.scaling.mscale", "mscale"}});
  move_settings(own, config, {{"attention.sliding_window", "sliding_window"}});
}

// Gemma's files leave out two settings, which follow from the model's size.
void move_gemma_settings(Json& own, Json& config, bool says_scaling) {
  constexpr int kLayersOf1B = 26;
  constexpr int kLayersOf27B = 62;
  constexpr int kLongContext = 131'072;
  // Until December 2025, Ollama's converter gave a cap of 30 to every model that had none, as gemma3:1b
  // shows.
  constexpr int kCapByMistake = 30;
  if (member(own, "final_logit_softcapping") == kCapByMistake &&
      (own.contains("rope.global.freq_base") || config["num_hidden_layers"] == kLayersOf1B))
    own.erase("final_logit_softcapping");
  move_settings(own, config,
                {{"rope.global.freq_base", "rope_theta"},
                 {"rope.local.freq_base", "rope_local_base_freq"},
                 {"rope.freq_base_swa", "rope_local_base_freq"},
                 {"attention.sliding_window", "sliding_window"}});
  config["query_pre_attn_scalar"] =
      config["num_hidden_layers"] == kLayersOf27B
          ? Json(positive<int>(config, "hidden_size") / positive<int>(config, "num_attention_heads"))
          : config["head_dim"];
  // Ollama's converter drops the stretching of the larger models. Its first files said a context of 8,192.
  if (!says_scaling &&
      (config["max_position_embeddings"] == kLongContext || own.contains("vision.block_count")))
    config["rope_scaling"] = {{"rope_type", "linear"}, {"factor", 8}};
  const Json pattern = take(own, "attention.sliding_window_pattern");
  if (!config.contains("sliding_window")) {
    config["sliding_window_pattern"] = 1;
  } else if (pattern.is_number()) {
    config["sliding_window_pattern"] = pattern;
  } else if (!pattern.is_null()) {
    for (const bool slides : for_each_layer(pattern, config, "attention.sliding_window_pattern"))
      config["layer_types"].push_back(slides ? "sliding_attention" : "full_attention");
  }
}

}  // namespace

void move_family_settings(const std::string& architecture, Json& own, Json& config, Tensors& tensors) {
  const bool says_scaling = own.contains("rope.scaling.type");
  config["rope_scaling"] = rope_scaling(own, tensors);
  if (architecture == "gemma3") move_gemma_settings(own, config, says_scaling);
  if (family_has_experts(field<std::string>(config, "model_type"))) move_expert_settings(own, config);
  if (architecture == "gemma4") move_gemma4_settings(own, config, tensors);
  if (architecture.starts_with("qwen35")) move_qwen35_settings(own, config, tensors);
  if (architecture == "lfm2") move_lfm2_settings(own, config, tensors);
  if (architecture == "mistral3") move_mistral3_settings(own, config);
  if (architecture == "llama" || architecture == "phi3")
    move_settings(own, config, {{"attention.sliding_window", "sliding_window"}});
  if (architecture == "llama" && config.contains("sliding_window")) config["model_type"] = "mistral";
  if (architecture == "granite")
    move_settings(own, config, {{"expert_shared_feed_forward_length", "intermediate_size"}});
  if (architecture.starts_with("granite")) {
    move_settings(own, config,
                  {{"embedding_scale", "embedding_multiplier"},
                   {"attention.scale", "attention_multiplier"},
                   {"residual_scale", "residual_multiplier"},
                   {"logit_scale", "logits_scaling"}});
  }
  if (architecture == "smollm3" && own.contains("attention.rope_pattern")) {
    for (const bool turns :
         for_each_layer(take(own, "attention.rope_pattern"), config, "attention.rope_pattern"))
      config["no_rope_layers"].push_back(turns ? 1 : 0);
  }
  take_usual(own, "attention.rope_pattern", true);
}

TensorNames gguf_tensor_names() {
  return {.token_embeddings = "token_embd",
          .position_embeddings = "position_embd",
          .final_norm = "output_norm | token_embd_norm",
          .output = "output",
          .layers = "blk",
          .mixer_norm = "attn_norm",
          .mixer_update_norm = "post_attention_norm",
          .qkv = "attn_q + attn_k + attn_v | attn_qkv",
          .query_norm = "attn_q_norm",
          .key_norm = "attn_k_norm",
          .attention_output = "attn_output",
          .delta_inputs = "attn_qkv + attn_gate | attn_qkv_gate",
          .delta_rates = "ssm_beta + ssm_alpha | ssm_beta_alpha",
          .delta_taps = "ssm_conv1d",
          .delta_decay = "ssm_a",
          .delta_decay_bias = "ssm_dt.bias | ssm_dt",
          .delta_norm = "ssm_norm",
          .delta_output = "ssm_out",
          .convolution_inputs = "shortconv.in_proj",
          .convolution_taps = "shortconv.conv",
          .convolution_output = "shortconv.out_proj",
          .mlp_norm = "ffn_norm | post_attention_norm",
          .mlp_up = "ffn_gate + ffn_up | ffn_gate_shexp + ffn_up_shexp | ffn_up",
          .mlp_down = "ffn_down | ffn_down_shexp",
          .mlp_update_norm = "post_ffw_norm",
          .router = "ffn_gate_inp",
          .experts_up = "ffn_gate_exps + ffn_up_exps | ffn_gate_up_exps",
          .experts_down = "ffn_down_exps",
          .gate_beside_experts = "ffn_gate_inp_shexp",
          .router_gain = "ffn_gate_inp.scale",
          .expert_scales = "ffn_down_exps.scale | ffn_gate_inp.per_expert_scale",
          .experts_norm = "pre_ffw_norm_2",
          .experts_output_norm = "post_ffw_norm_2",
          .norm_beside_experts = "post_ffw_norm_1",
          .layer_embeddings = "per_layer_token_embd",
          .layer_embeddings_from_token = "per_layer_model_proj",
          .layer_embeddings_norm = "per_layer_proj_norm",
          .layer_embedding_gate = "inp_gate",
          .layer_embedding_output = "proj",
          .layer_embedding_update_norm = "post_norm",
          .residual_scale = "layer_output_scale",
          .converts_delta_net = true};
}

}  // namespace seeit
