#pragma once

#include <string_view>

namespace seeit {

// What a file calls its tensors, without ".weight" and ".bias". The defaults are those of transformers.
//
// "a + b" stands for two tensors whose rows are stacked, and "a | b" for two ways to spell one thing. A
// layer's tensor is called "<layers>.<index>.<name>", and "{}" is an expert's number.
struct TensorNames {
  using Name = std::string_view;

  Name token_embeddings = "embed_tokens";
  Name position_embeddings = "wpe";
  Name final_norm = "norm | embedding_norm";
  Name output = "lm_head";
  Name layers = "layers";

  Name mixer_norm = "input_layernorm | operator_norm";
  Name mixer_update_norm = "post_attention_layernorm";
  Name qkv = "self_attn.q_proj + self_attn.k_proj + self_attn.v_proj | self_attn.qkv_proj";
  Name query_norm = "self_attn.q_norm | self_attn.q_layernorm";
  Name key_norm = "self_attn.k_norm | self_attn.k_layernorm";
  Name attention_output = "self_attn.o_proj | self_attn.out_proj";

  Name delta_inputs = "linear_attn.in_proj_qkv + linear_attn.in_proj_z";
  Name delta_rates = "linear_attn.in_proj_b + linear_attn.in_proj_a";
  Name delta_taps = "linear_attn.conv1d";
  Name delta_decay = "linear_attn.A_log";
  Name delta_decay_bias = "linear_attn.dt_bias";
  Name delta_norm = "linear_attn.norm";
  Name delta_output = "linear_attn.out_proj";

  Name convolution_inputs = "conv.in_proj";
  Name convolution_taps = "conv.conv";
  Name convolution_output = "conv.out_proj";

  Name mlp_norm = "post_attention_layernorm | pre_feedforward_layernorm | ffn_norm";
  Name mlp_up =
      "mlp.gate_proj + mlp.up_proj | mlp.gate_up_proj | shared_mlp.input_linear | "
      "feed_forward.w1 + feed_forward.w3 | mlp.shared_expert.gate_proj + mlp.shared_expert.up_proj";
  Name mlp_down = "mlp.down_proj | shared_mlp.output_linear | feed_forward.w2 | mlp.shared_expert.down_proj";
  Name mlp_update_norm = "post_feedforward_layernorm";

  Name router = "mlp.gate | block_sparse_moe.router.layer | router.proj";
  Name experts_up =
      "mlp.experts.{}.gate_proj + mlp.experts.{}.up_proj | mlp.experts.gate_up_proj | "
      "block_sparse_moe.input_linear | block_sparse_moe.experts.gate_up_proj | experts.gate_up_proj";
  Name experts_down =
      "mlp.experts.{}.down_proj | mlp.experts.down_proj | block_sparse_moe.output_linear | "
      "block_sparse_moe.experts.down_proj | experts.down_proj";
  Name gate_beside_experts = "mlp.shared_expert_gate";
  Name router_gain = "router.scale";
  Name expert_scales = "router.per_expert_scale";
  Name experts_norm = "pre_feedforward_layernorm_2";
  Name experts_output_norm = "post_feedforward_layernorm_2";
  Name norm_beside_experts = "post_feedforward_layernorm_1";

  Name layer_embeddings = "embed_tokens_per_layer";
  Name layer_embeddings_from_token = "per_layer_model_projection";
  Name layer_embeddings_norm = "per_layer_projection_norm";
  Name layer_embedding_gate = "per_layer_input_gate";
  Name layer_embedding_output = "per_layer_projection";
  Name layer_embedding_update_norm = "post_per_layer_input_norm";
  Name residual_scale = "layer_scalar";

  bool transposed = false;      // If so, the layers' matrices are stored column by column.
  bool gains_lack_one = false;  // If so, each norm's gain is 1 more than the file says.
  // GGUF's converters store DeltaNet's decay as -exp(A_log), and deal its heads out among their keys.
  bool converts_delta_net = false;
};

}  // namespace seeit
