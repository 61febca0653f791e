#pragma once

#include <string_view>
#include <vector>

#include "text/vocabulary.h"

namespace seeit {

// Cuts a text into sentences as a reader would. Unicode's rules alone also cut after "Dr.", after a list's
// number, and wherever a line was wrapped. The spaces around each sentence are left out.
std::vector<ByteRange> find_sentences(std::string_view text);

}  // namespace seeit
