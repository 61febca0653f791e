#pragma once

#include <string_view>
#include <vector>

#include "text/vocabulary.h"

// These cut valid UTF-8 by Unicode's rules, so they also work where a language has no spaces or other stops.
namespace seeit {

// Every line break ends one of these too. The spaces around each are left out. See also sentences.h.
std::vector<ByteRange> find_unicode_sentences(std::string_view text);

// Punctuation counts as words, and spaces do not.
std::vector<ByteRange> find_words(std::string_view text);

}  // namespace seeit
