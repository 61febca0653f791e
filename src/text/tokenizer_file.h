#pragma once

#include <filesystem>

#include "text/tokenizer.h"

namespace seeit {

// Reads a model folder's tokenizer.json. Refuses any feature that would make our ids differ from Hugging
// Face's.
Tokenizer load_tokenizer(const std::filesystem::path& folder);

// A byte-level vocabulary writes each byte as a printable character: itself if it is one, else the next from
// U+0100 on. Gives nothing for text outside that alphabet.
std::string bytes_from_printable(std::string_view text);

}  // namespace seeit
