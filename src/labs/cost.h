#pragma once

#include <optional>
#include <string>

#include "engine/engine.h"
#include "support/json.h"

// Lab 4: the least time that a pass can take. It must read its bytes and do its sums, and the slower decides.
namespace seeit {

struct ModelSize {
  std::string name;
  double weights = 0;
  double weight_bytes = 0;
  double kv_bytes_per_token = 0;  // At 16 bits, unless it is the loaded model's own figure.
  bool weights_estimated = false;
};

// "llama-3.1-8b" or "llama-3.1-70b".
std::optional<ModelSize> known_model(std::string_view name, double bits);
ModelSize size_from_config(const Json& config, std::string name, double bits);
ModelSize size_of_loaded(const ModelInfo& info);

struct Device {
  std::string name;
  std::string label;
  double memory_gb = 0;
  double bandwidth_gbs = 0;
  double tflops = 0;

  // Any other device is a known one with other figures.
  void adjust(std::optional<double> memory, std::optional<double> bandwidth, std::optional<double> sums);
};

// A card, with its maker's figures for dense 16-bit sums, or "this-machine", which is measured the first
// time.
Device device_named(std::string_view name);

// A prompt of `context` tokens, and then one more token with those in the KV cache.
Json ideal_cost(const ModelSize& model, const Device& device, int devices, int context);

}  // namespace seeit
