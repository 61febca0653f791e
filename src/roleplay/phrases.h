#pragma once

#include <span>
#include <string>
#include <vector>

namespace seeit {

struct Phrase {
  std::string text;  // As the phrase was first written.
  int count = 0;
  std::vector<std::size_t> texts;  // The indices of the texts that contain the phrase.
};

// The runs of four words or more that keep coming back, each at its full length, the weightiest first.
std::vector<Phrase> repeated_phrases(std::span<const std::string> texts, std::size_t most);

}  // namespace seeit
