#include "labs/answer_key.h"

#include <algorithm>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Gives the text's first sentence, in lower case with one space around each word.
std::string words_in(std::string_view text) {
  static const Regex word(R"([\p{L}\p{M}\p{N}]+)");
  const std::string folded = fold_case(trim(text));
  std::string words = " ";
  for (const std::string_view found :
       word.matches(std::string_view(folded).substr(0, folded.find_first_of(".!?\n"))))
    words.append(found).append(" ");
  return words;
}

std::size_t earliest(const std::vector<std::string>& phrases, const std::string& words) {
  std::size_t first = std::string::npos;
  for (const std::string& phrase : phrases) {
    if (const std::string wanted = words_in(phrase); wanted != " ")
      first = std::min(first, words.find(wanted));
  }
  return first;
}

}  // namespace

Verdict AnswerKey::judge(std::string_view text) const {
  // The lone "t" is what is left of "isn't" and its like once a text is split into words.
  static const std::vector<std::string> denials = {
      "not",          "t",         "no",       "never",    "neither", "nor",        "nowhere",
      "cannot",       "without",   "except",   "unlike",   "than",    "instead of", "anything but",
      "anywhere but", "near",      "outside",  "beside",   "between", "close to",   "next to",
      "far from",     "away from", "north of", "south of", "east of", "west of"};
  const std::string words = words_in(text);
  const std::size_t right_at = earliest(right, words);
  const std::size_t wrong_at = earliest(wrong, words);
  const std::size_t answer_at = std::min(right_at, wrong_at);
  if (answer_at == std::string::npos || earliest(denials, words) < answer_at) return Verdict::kJunk;
  return wrong_at < right_at ? Verdict::kWrong : Verdict::kRight;
}

}  // namespace seeit
