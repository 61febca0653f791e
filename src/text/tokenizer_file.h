#pragma once

#include <filesystem>

#include "support/json.h"
#include "text/tokenizer.h"

namespace seeit {

constexpr std::string_view kGpt2Words =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

// Reads a model folder's tokenizer.json. Refuses any feature that would make our ids differ from Hugging
// Face's.
Tokenizer load_tokenizer(const std::filesystem::path& folder);

// Adds a list of pairs, or of texts such as "a b", in order. `bytes_of` gives the bytes of a token as it is
// written.
void add_merges(Bpe& bpe, const Json& merges, std::string (*bytes_of)(std::string_view));

// A byte-level vocabulary writes each byte as a printable character: itself if it is one, else the next from
// U+0100 on. Gives nothing for text outside that alphabet.
std::string bytes_from_printable(std::string_view text);
std::string printable_from_bytes(std::string_view bytes);

}  // namespace seeit
