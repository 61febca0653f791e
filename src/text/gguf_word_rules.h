#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seeit {

// A GGUF file only names the rule that cuts its text into words. This is what the name stands for.
struct WordRule {
  std::vector<std::string> patterns;  // Each cuts the pieces of the one before.
  bool prefers_whole_words = false;
  bool usually_starts_text = false;  // If so, a text gets the start token unless the file says otherwise.
};

// Gives null for a name that we do not know.
const WordRule* find_word_rule(const std::string& name);

}  // namespace seeit
