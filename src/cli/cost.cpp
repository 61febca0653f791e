#include "api/json/labs_json.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "hub/catalogue.h"
#include "support/machine.h"

namespace seeit::cli {
namespace {

ModelSize model_for(const CostOptions& options) {
  const std::string& name = options.model;
  if (const auto known = known_model(name, options.bits)) return *known;
  if (name.find('/') == std::string::npos && !fs::exists(name))
    throw Error(
        "There is no model {}. Use llama-3.1-8b, llama-3.1-70b, a config.json, a folder or a Hugging Face "
        "id.",
        excerpt(name));
  if (names_a_gguf(name))
    throw Error("{} is a GGUF model. Give the id of the model that it was made from, and --bits.", name);
  const fs::path config = fs::is_regular_file(name)
                              ? fs::path(name)
                              : find_model(name, Needed::kConfig, terminal_progress()).folder / "config.json";
  return read_json_file(config, [&](const Json& json) { return size_from_config(json, name, options.bits); });
}

}  // namespace

void cost(const CostOptions& options) {
  const ModelSize model = model_for(options);
  Device device = device_named(options.device);
  device.adjust(options.memory_gb, options.bandwidth_gbs, options.tflops);
  const IdealCost ideal = ideal_cost(model, device, options.devices, options.context);
  if (options.json) return fmt::print("{}\n", dump(to_json(ideal)));

  const auto size = [](double bytes) { return format_bytes(whole_number(bytes)); };
  fmt::print("{} on {} × {}, with {} tokens\n", harmless(model.name), options.devices, device.label,
             options.context);
  fmt::print("Weights   {}{}\n", size(model.weight_bytes),
             model.weights_estimated ? ", estimated as if it were a Llama" : "");
  if (model.active_bytes < model.weight_bytes)
    fmt::print("Active    {} for each token\n", size(model.active_bytes));
  fmt::print("KV cache  {}, at {} bytes a token\n", size(ideal.cache_bytes), model.kv_bytes_per_token);
  if (model.state_bytes > 0) fmt::print("State     {}, however many tokens\n", size(model.state_bytes));
  fmt::print("Memory    {}: it {}\n", size(ideal.memory_bytes), ideal.fits() ? "fits" : "does NOT fit");
  for (const auto& [label, pass] : {std::pair("Prefill", ideal.prefill), {"Decode", ideal.decode}})
    fmt::print("{:<10}{:.1f} ms, {}-bound\n", label, pass.ms(), pass.bound());
  fmt::print("These are ideal times, which leave out attention's sums. Real engines take longer.\n");
}

}  // namespace seeit::cli
