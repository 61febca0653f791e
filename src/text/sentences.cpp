#include "text/sentences.h"

#include <algorithm>

#include "text/regex.h"
#include "text/segments.h"

namespace seeit {
namespace {

// No line of a list or of a chat is usually this long, and a wrapped one nearly always is.
constexpr std::size_t kFullLineBytes = 60;

bool has_match(std::string_view text, const Regex& pattern) {
  return !pattern.matches(text).empty();
}

bool ends_in_a_false_stop(std::string_view piece, std::string_view next, bool opens_a_sentence) {
  static const Regex before_a_name(
      R"((?:^|[\s("“])(?:Mrs?|Ms|Mx|Drs?|Dra|Prof|St|Mt|Sra?|Srta|Hr|Fr|Mme|Mlle|Rev|Hon|Sen|Gov|Gen|Col|Capt|Lt|Sgt)"
      R"(|vs|cf|e\.g|i\.e|z\. ?B|bzw|[A-HJ-Z])\.$)");
  static const Regex before_a_number(R"((?i)\b(?:no|nr|fig|vol|ch|pp?|ca|approx)\.$)");
  static const Regex number(R"(^\d)");
  static const Regex list_number(
      R"((?:^[-*•#>(\s]*|:\s+)(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,4}|[IVX]{1,4})\.$)");
  // The "5." of "See No. 5." is a piece of its own too, but numbers no item of a list.
  const bool may_be_an_item = opens_a_sentence || piece.find(':') != std::string_view::npos;
  return has_match(piece, before_a_name) || (may_be_an_item && has_match(piece, list_number)) ||
         (has_match(piece, before_a_number) && has_match(next, number));
}

bool is_wrapped(std::string_view line, std::string_view next) {
  static const Regex ended(R"([.!?:;…。！？：][\p{Pe}\p{Pf}"'*]*$|[>{}`]$|^#)");
  static const Regex new_item(R"(^(?:[-*•#>|<\[{`]|\d{1,3}[.)]|\p{L}[)]|[\p{L}\p{N} ]{1,24}[:：](?:\s|$)))");
  static const Regex left_hanging(
      R"((?:[,，、]|\s(?:the|an?|of|to|in|on|at|for|with|by|from|and|or|is|are|was|that|called))$)");
  static const Regex lower_case(R"(^\p{Ll})");
  static const Regex ends_in_a_word(R"(^[^=]*\p{L}$)");  // A line of code seldom does.
  if (has_match(line, ended) || has_match(next, new_item)) return false;
  return line.size() >= kFullLineBytes || has_match(line, left_hanging) ||
         (has_match(next, lower_case) && has_match(line, ends_in_a_word) &&
          std::ranges::count(line, ' ') >= 2);
}

}  // namespace

std::vector<ByteRange> find_sentences(std::string_view text) {
  const auto text_in = [&](std::size_t begin, std::size_t end) { return text.substr(begin, end - begin); };
  std::vector<ByteRange> sentences;
  ByteRange last;
  std::size_t line_begin = 0;
  for (const ByteRange& piece : find_unicode_sentences(text)) {
    const std::string_view next = text_in(piece.begin, piece.end);
    const auto line_breaks = std::ranges::count(text_in(last.end, piece.begin), '\n');
    const bool goes_on =
        !sentences.empty() && line_breaks <= 1 &&
        (ends_in_a_false_stop(text_in(last.begin, last.end), next, last.begin == sentences.back().begin) ||
         (line_breaks == 1 && is_wrapped(text_in(line_begin, last.end), next)));
    if (!goes_on) sentences.push_back(piece);
    sentences.back().end = piece.end;
    if (line_breaks > 0) line_begin = piece.begin;
    last = piece;
  }
  return sentences;
}

}  // namespace seeit
