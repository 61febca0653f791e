#include "text/segments.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <memory>

#include "support/error.h"
#include "text/unicode.h"

namespace seeit {
namespace {

std::vector<ByteRange> find_segments(std::string_view text, UBreakIteratorType kind) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string bytes(text);
  const std::unique_ptr<UText, UText* (*)(UText*)> view(
      utext_openUTF8(nullptr, bytes.c_str(), std::ssize(bytes), &status), utext_close);
  const std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> breaks(
      ubrk_open(kind, "", nullptr, 0, &status), ubrk_close);
  if (U_SUCCESS(status) != 0) ubrk_setUText(breaks.get(), view.get(), &status);
  if (U_FAILURE(status) != 0) throw Error("The text cannot be split: {}.", u_errorName(status));

  std::vector<ByteRange> segments;
  for (int begin = 0, end = 0; (end = ubrk_next(breaks.get())) != UBRK_DONE; begin = end) {
    const std::string_view core = trim(text.substr(begin, end - begin));
    if (core.empty()) continue;
    const auto first = static_cast<std::size_t>(core.data() - text.data());
    segments.push_back({first, first + core.size()});
  }
  return segments;
}

}  // namespace

std::vector<ByteRange> find_unicode_sentences(std::string_view text) {
  return find_segments(text, UBRK_SENTENCE);
}

std::vector<ByteRange> find_words(std::string_view text) {
  return find_segments(text, UBRK_WORD);
}

}  // namespace seeit
