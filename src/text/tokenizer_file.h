#pragma once

#include <filesystem>

#include "text/tokenizer.h"

namespace seeit {

// Reads a model folder's tokenizer.json. Refuses any feature that would make our ids differ from Hugging
// Face's.
Tokenizer load_tokenizer(const std::filesystem::path& folder);

}  // namespace seeit
