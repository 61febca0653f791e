#pragma once

#include <string_view>

#include "text/tokenizer.h"

namespace seeit {

// "gpt2" or "o200k_base", which are built into the program.
Tokenizer load_builtin_vocabulary(std::string_view name);
// The same, loaded when it is first asked for and then kept.
const Tokenizer& builtin_vocabulary(std::string_view name);

}  // namespace seeit
