#include "sampling/order.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/error.h"

namespace seeit {
namespace {

const Stage& stage_named(std::string_view name) {
  return *std::ranges::find(all_stages(), name, &Stage::name);
}

std::vector<std::string_view> order_by_hand(const Dials& dials, const std::vector<std::string_view>& known) {
  std::vector<std::string_view> names;
  for (const std::string& given : dials.samplers) {
    const std::string_view name =
        given == "typ_p" ? std::string_view("typical_p") : given;  // llama.cpp's spelling.
    if (name == "adaptive_p") continue;  // llama.cpp lists it too, but always runs it last.
    if (std::ranges::count(known, name) == 0) {
      throw Error("There is no stage \"{}\" to order. The stages are {}.", name, fmt::join(known, ", "));
    }
    if (std::ranges::count(names, name) > 0) throw Error("The stage {} is in the order twice.", name);
    names.push_back(name);
  }
  for (const std::string_view name : known) {
    if (stage_named(name).is_on(dials) && std::ranges::count(names, name) == 0) {
      throw Error("{} is on, but the order in \"samplers\" leaves it out. Give it a place.", name);
    }
  }
  return names;
}

}  // namespace

std::span<const Order> all_orders() {
  static const Order table[] = {
      {.name = "wall",
       .label = "The wall (llama.cpp)",
       .stages = {"penalties", "dry", "top_n_sigma", "top_k", "tail_free", "typical_p", "top_p", "min_p",
                  "top_a", "epsilon", "eta", "xtc", "temperature", "smoothing"}},
      {.name = "transformers",
       .label = "transformers",
       .stages = {"penalties", "dry", "temperature", "smoothing", "top_n_sigma", "top_k", "top_p", "min_p",
                  "typical_p", "epsilon", "eta", "tail_free", "top_a", "xtc"},
       .penalty_range = -1,
       .top_k_keeps_ties = true},
      {.name = "vllm",
       .label = "vLLM",
       .stages = {"penalties", "dry", "temperature", "smoothing", "top_n_sigma", "min_p", "top_k", "top_p",
                  "typical_p", "epsilon", "eta", "tail_free", "top_a", "xtc"},
       .penalty_range = -1,
       .counts_answer_only = true,
       .top_k_keeps_ties = true},
      {.name = "ollama",
       .label = "Ollama",
       .stages = {"penalties", "dry", "top_n_sigma", "top_k", "temperature", "smoothing", "top_p", "min_p",
                  "typical_p", "epsilon", "eta", "tail_free", "top_a", "xtc"}},
  };
  return table;
}

const Order& order_of(const Dials& dials) {
  const auto order = std::ranges::find(all_orders(), dials.order, &Order::name);
  if (order == all_orders().end()) {
    throw Error("order must be wall, transformers, vllm or ollama, not \"{:.40}\".", dials.order);
  }
  return *order;
}

std::vector<const Stage*> active_stages(const Dials& dials, bool held) {
  std::vector<std::string_view> names = order_of(dials).stages;
  if (!dials.samplers.empty()) names = order_by_hand(dials, names);
  names.insert(names.begin(), {"cfg", "format", "phrases", "bias"});
  names.insert(names.end(), {"adaptive_p", "mirostat"});
  if (dials.greedy()) {
    // The pick must wait for every penalty, wherever the order puts temperature.
    std::ranges::stable_partition(names, [](std::string_view name) { return name != "temperature"; });
  }
  std::vector<const Stage*> stages;
  for (const std::string_view name : names) {
    if (const Stage& stage = stage_named(name); stage.is_on(dials) || (held && name == "format"))
      stages.push_back(&stage);
  }
  return stages;
}

}  // namespace seeit
