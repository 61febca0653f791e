#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sampling/stage.h"

namespace seeit {

// How one engine runs the dials. CFG, the format and bans always come first, and adaptive-p or Mirostat last.
struct Order {
  std::string_view name;
  std::string_view label;
  std::vector<std::string_view> stages;
  int penalty_range = 64;
  bool counts_answer_only = false;  // For the frequency and presence penalties.
  bool top_k_keeps_ties = false;
};

std::span<const Order> all_orders();
const Order& order_of(const Dials& dials);

// The stages that these dials switch on, in the order that they run.
// Tools bring a format that is not among the dials, which `held` stands for.
std::vector<const Stage*> active_stages(const Dials& dials, bool held = false);

}  // namespace seeit
