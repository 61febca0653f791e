#include "text/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include "support/error.h"

namespace seeit {
namespace {

// PCRE2's \s also takes U+180E, which Unicode and the reference tokenizers do not count as white space.
std::string with_unicode_spaces(std::string_view pattern) {
  std::string result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const std::string_view next = pattern.substr(i, pattern[i] == '\\' ? 2 : 1);
    result += next == "\\s" ? "\\p{White_Space}" : next == "\\S" ? "\\P{White_Space}" : next;
    i += next.size() - 1;
  }
  return result;
}

using MatchData = std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)>;

MatchData new_match_data() {
  return {pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
}

std::string describe(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

}  // namespace

struct Regex::Compiled {
  std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code{nullptr, pcre2_code_free};
};

Regex::Regex(std::string_view pattern) : compiled_(std::make_shared<Compiled>()) {
  constexpr std::uint32_t kOptions = PCRE2_UTF | PCRE2_UCP;
  const std::string source = with_unicode_spaces(pattern);
  int error = 0;
  PCRE2_SIZE offset = 0;
  compiled_->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(), kOptions,
                                      &error, &offset, nullptr));
  if (!compiled_->code) throw Error("The pattern {} is not supported: {}.", pattern, describe(error));
  pcre2_jit_compile(compiled_->code.get(), PCRE2_JIT_COMPLETE);
}

void Regex::split(std::string_view text, const std::function<void(std::string_view, bool)>& take) const {
  const MatchData match = new_match_data();
  const PCRE2_SIZE* found = pcre2_get_ovector_pointer(match.get());
  std::size_t at = 0;
  while (at < text.size()) {
    const int result =
        pcre2_match(compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), at,
                    PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, match.get(), nullptr);
    if (result == PCRE2_ERROR_NOMATCH) break;
    if (result < 0) throw Error("The tokenizer's pattern cannot split this text: {}.", describe(result));
    if (found[0] > at) take(text.substr(at, found[0] - at), false);
    take(text.substr(found[0], found[1] - found[0]), true);
    at = found[1];
  }
  if (at < text.size()) take(text.substr(at), false);
}

}  // namespace seeit
