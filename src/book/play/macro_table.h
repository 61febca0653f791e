#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "book/play/macros.h"

namespace seeit {

// One use of a macro, with its arguments filled in. A block's text is its last argument.
struct MacroCall {
  Macros& macros;
  std::span<const std::string> arguments;
  std::uint64_t place = 0;  // Tells two uses in one text apart.
};

struct MacroDefinition {
  static constexpr std::size_t kList = SIZE_MAX;

  std::size_t least = 0;  // Arguments.
  std::size_t most = 0;
  // Gives nothing if the arguments make no sense, and the macro then stays as typed.
  std::function<std::optional<std::string>(const MacroCall&)> run;

  bool takes(std::size_t arguments) const { return arguments >= least && arguments <= most; }
};

// Finds a macro whatever the case of its name. Null if there is none.
const MacroDefinition* find_macro(std::string_view name);

// These two act on the text around them, so they are left in it until all else is filled in.
constexpr std::string_view kTrimMark = "{{trim}}";
constexpr std::string_view kElseMark = "\uFDD2";

}  // namespace seeit
