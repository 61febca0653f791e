#pragma once

#include <cstdint>

#include "book/imports/loose.h"
#include "sampling/dials.h"

namespace seeit {

// SillyTavern passes a penalty's range on as it is. To text-generation-webui 0 is the whole text, and to
// llama.cpp it switches the penalty off.
enum class RangeOfZero : std::uint8_t { kWholeText, kOff };

// Reads samplers under any of the names that SillyTavern and its back ends use, on top of `dials`. A value
// that a dial cannot take is reported.
Dials read_foreign_dials(Loose& fields, const Dials& dials, Report& report,
                         RangeOfZero zero = RangeOfZero::kWholeText);

// SillyTavern's box of banned tokens and strings.
struct BanLines {
  std::vector<std::string> phrases;
  std::string others;  // Its other lines, each with its line break.
};
BanLines read_ban_lines(const std::string& text);

}  // namespace seeit
