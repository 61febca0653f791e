#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "sampling/dials.h"

namespace seeit {

// One dial, as the flags, the API's validation and the page all know it.
struct DialDefinition {
  struct Slider {
    double min = 0;
    double max = 0;
    double step = 0;
  };
  // What the formula allows. A list of texts may hold `max` of them, and a text `max` bytes.
  struct Limits {
    double min = 0;
    double max = 1e6;
    bool above_min = false;
  };
  using Member =
      std::variant<double Dials::*, int Dials::*, std::optional<int> Dials::*, std::string Dials::*,
                   std::vector<std::string> Dials::*, TokenIds Dials::*, std::map<TokenId, double> Dials::*>;

  std::string_view name;
  Member member;
  std::string_view flags;
  std::string_view label;
  std::string_view group;
  std::string_view stage;  // The one that it switches on. Empty if it only tunes one.
  Slider slider;
  Limits limits;
  std::string_view does;
  std::string_view too_much;
};

std::span<const DialDefinition> dial_table();

}  // namespace seeit
