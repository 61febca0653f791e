#pragma once

#include <algorithm>
#include <cstdint>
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
  double kv_bytes_per_token = 0;  // It assumes 16-bit numbers, except for the loaded model.
  bool weights_estimated = false;
  double active_weights = weights;  // One token uses only these.
  double active_bytes = weight_bytes;
  double state_bytes = 0;  // The layers with no attention keep this much, however long the text.
};

// The known names are "llama-3.1-8b" and "llama-3.1-70b".
std::optional<ModelSize> known_model(std::string_view name, double bits);
ModelSize size_from_config(const Json& config, std::string name, double bits);
ModelSize size_of_loaded(const ModelInfo& info);

struct Device {
  std::string name;
  std::string label;
  double memory_gb = 0;
  double bandwidth_gbs = 0;
  double tflops = 0;

  // Replaces the figures that are given, which makes this the user's own device.
  void adjust(std::optional<double> memory, std::optional<double> bandwidth, std::optional<double> sums);
};

// A card, with its maker's figures for dense 16-bit sums, or "this-machine", which is measured the first
// time.
Device device_named(std::string_view name);

struct PassCost {
  double reading_ms = 0;
  double computing_ms = 0;

  double ms() const { return std::max(reading_ms, computing_ms); }
  // Names what sets the time: "memory" or "compute".
  std::string_view bound() const { return reading_ms >= computing_ms ? "memory" : "compute"; }
};

struct IdealCost {
  ModelSize model;
  Device device;
  int devices = 1;
  int context = 0;
  double cache_bytes = 0;
  double memory_bytes = 0;
  PassCost prefill;
  PassCost decode;

  bool fits() const { return model.weight_bytes + cache_bytes + model.state_bytes <= memory_bytes; }
};

// Costs a prompt of `context` tokens, and then one more token with those in the KV cache.
IdealCost ideal_cost(const ModelSize& model, const Device& device, int devices, int context);

// Drops a size's fraction, and keeps an absurd size inside the type.
inline std::uint64_t whole_number(double size) {
  return static_cast<std::uint64_t>(std::min(size, 1e19));
}

}  // namespace seeit
