#pragma once

#include <string_view>
#include <vector>

#include "text/vocabulary.h"

// Cutting valid UTF-8 by Unicode's rules, which also work for languages with no spaces or other full stops.
namespace seeit {

// Every line break ends a sentence too. The spaces around each are left out. See also sentences.h.
std::vector<ByteRange> find_unicode_sentences(std::string_view text);

// Punctuation counts as words, and spaces do not.
std::vector<ByteRange> find_words(std::string_view text);

}  // namespace seeit
