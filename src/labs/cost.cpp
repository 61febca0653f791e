#include "labs/cost.h"

#include <algorithm>

#include "model/footprint.h"
#include "model/machine_speed.h"
#include "support/machine.h"

namespace seeit {
namespace {

constexpr int kMaxDevices = 100'000;
constexpr int kMaxContext = 100'000'000;
constexpr int kKvNumberBytes = 2;

Json llama_config(int layers, int width, int mlp_width, int heads) {
  return {{"model_type", "llama"},          {"num_hidden_layers", layers},  {"hidden_size", width},
          {"intermediate_size", mlp_width}, {"num_attention_heads", heads}, {"num_key_value_heads", 8},
          {"vocab_size", 128'256}};
}

// Most dense models have Llama's matrices, whatever else sets them apart.
Json as_llama(const Json& config) {
  const Json& text = text_settings(config);
  for (const char* name : {"num_local_experts", "num_experts", "n_routed_experts", "kv_lora_rank",
                           "mamba_d_state", "state_size", "linear_num_key_heads", "conv_L_cache"}) {
    if (const Json& value = member(text, name); !value.is_null() && value != 0)
      throw Error("\"{}\" shows that this model has layers of a kind that these sums do not cover.", name);
  }
  Json plain = {{"model_type", "llama"}};
  for (const char* name : {"num_hidden_layers", "hidden_size", "intermediate_size", "num_attention_heads",
                           "num_key_value_heads", "head_dim", "vocab_size", "tie_word_embeddings"})
    plain[name] = member(text, name);
  return plain;
}

Device measure_this_machine() {
  ThreadPool pool(available_cores());
  const auto memory = static_cast<double>(available_memory());
  return {"this-machine", "This machine's processor", memory / 1e9, BandwidthMeter().measure(pool) / 1e9,
          measure_operations(pool) / 1e12};
}

void require_positive(double value, std::string_view what) {
  if (!(value > 0 && value < 1e9))
    throw Error("{} must be above 0 and below a billion, not {}.", what, value);
}

}  // namespace

ModelSize size_from_config(const Json& config, std::string name, double bits) {
  require_positive(bits, "The bits for each weight");
  std::optional<ModelConfig> shape;
  bool estimated = false;
  try {
    Json unrounded = config;  // The bits are given apart.
    if (unrounded.is_object()) unrounded.erase("quantization_config");
    shape = read_config(unrounded);
  } catch (const Error&) {
    shape = read_config(as_llama(config));
    estimated = true;
  }
  const Footprint size = footprint_of(*shape);
  const auto weights = static_cast<double>(size.weights);
  const auto active = static_cast<double>(size.active());
  return {.name = std::move(name),
          .weights = weights,
          .weight_bytes = weights * bits / 8,
          .kv_bytes_per_token = static_cast<double>(size.kv_numbers * kKvNumberBytes),
          .weights_estimated = estimated,
          .active_weights = active,
          .active_bytes = active * bits / 8,
          .state_bytes = static_cast<double>(size.state_numbers * sizeof(float))};
}

std::optional<ModelSize> known_model(std::string_view name, double bits) {
  if (name == "llama-3.1-8b")
    return size_from_config(llama_config(32, 4096, 14'336, 32), "Llama 3.1 8B", bits);
  if (name == "llama-3.1-70b")
    return size_from_config(llama_config(80, 8192, 28'672, 64), "Llama 3.1 70B", bits);
  return std::nullopt;
}

ModelSize size_of_loaded(const ModelInfo& info) {
  if (info.kv_bytes_per_token == 0)
    throw Error("{} does not say how large its KV cache is. Use the model's config.json.",
                info.abilities.label);
  return {.name = info.name,
          .weights = static_cast<double>(info.weight_count),
          .weight_bytes = static_cast<double>(info.weight_bytes),
          .kv_bytes_per_token = static_cast<double>(info.kv_bytes_per_token),
          .active_weights = static_cast<double>(info.active_weight_count),
          .active_bytes = static_cast<double>(info.active_weight_bytes),
          .state_bytes = static_cast<double>(info.state_bytes)};
}

void Device::adjust(std::optional<double> memory, std::optional<double> bandwidth,
                    std::optional<double> sums) {
  if (memory || bandwidth || sums) label = "Your own device";
  memory_gb = memory.value_or(memory_gb);
  bandwidth_gbs = bandwidth.value_or(bandwidth_gbs);
  tflops = sums.value_or(tflops);
}

Device device_named(std::string_view name) {
  static const std::vector<Device> cards = {{"h100-sxm", "H100 SXM", 80, 3350, 989},
                                            {"h200-sxm", "H200 SXM", 141, 4800, 989},
                                            {"a100-sxm", "A100 SXM", 80, 2039, 312},
                                            {"rtx-4090", "RTX 4090", 24, 1008, 165}};
  if (name == "this-machine") {
    static const Device measured = measure_this_machine();
    return measured;
  }
  const auto device = std::ranges::find(cards, name, &Device::name);
  if (device != cards.end()) return *device;
  throw Error("There is no device {}. Use h100-sxm, h200-sxm, a100-sxm, rtx-4090 or this-machine.",
              excerpt(name));
}

IdealCost ideal_cost(const ModelSize& model, const Device& device, int devices, int context) {
  if (devices < 1 || devices > kMaxDevices)
    throw Error("There must be 1 to {} devices, not {}.", kMaxDevices, devices);
  if (context < 0 || context > kMaxContext)
    throw Error("The context must be from 0 to {} tokens, not {}.", kMaxContext, context);
  require_positive(device.memory_gb, "A device's memory");
  require_positive(device.bandwidth_gbs, "A device's bandwidth");
  require_positive(device.tflops, "A device's TFLOPS");

  // Each active weight is multiplied and added once for each token. Attention's own sums are left out.
  const auto pass = [&](double bytes, int tokens) {
    return PassCost{.reading_ms = bytes / (1e6 * device.bandwidth_gbs * devices),
                    .computing_ms = 2 * model.active_weights * tokens / (1e9 * device.tflops * devices)};
  };
  const double cache_bytes = model.kv_bytes_per_token * context;
  return {.model = model,
          .device = device,
          .devices = devices,
          .context = context,
          .cache_bytes = cache_bytes,
          .memory_bytes = 1e9 * device.memory_gb * devices,
          // The tokens of a prompt choose different experts, and soon have read them all.
          .prefill = pass(std::min(model.weight_bytes, model.active_bytes * context), context),
          .decode = pass(model.active_bytes + cache_bytes + model.state_bytes, 1)};
}

}  // namespace seeit
