// Stands in for PCRE2, QuickJS, ICU and utf8proc.
#include <cstring>

#include "browser/host.h"
#include "support/json.h"
#include "text/regex.h"
#include "text/script_sandbox.h"
#include "text/segments.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// The host gives each range as two 32-bit places in the text's bytes.
std::vector<ByteRange> ranges_in(const host::Strings& reply) {
  std::vector<std::array<std::uint32_t, 2>> pairs(reply.at(0).size() / sizeof(std::uint64_t));
  std::memcpy(pairs.data(), reply[0].data(), reply[0].size());
  std::vector<ByteRange> ranges;
  ranges.reserve(pairs.size());
  for (const auto& [begin, end] : pairs) ranges.push_back({begin, end});
  return ranges;
}

std::vector<ByteRange> find_segments(std::string_view text, std::string_view kind) {
  std::vector<ByteRange> segments;
  for (const auto [begin, end] : ranges_in(host::ask("segments", kind, text))) {
    const std::string_view core = trim(text.substr(begin, end - begin));
    const auto first = static_cast<std::size_t>(core.data() - text.data());
    if (!core.empty()) segments.push_back({first, first + core.size()});
  }
  return segments;
}

}  // namespace

struct Regex::Compiled {
  std::string pattern;
};

Regex::Regex(std::string_view pattern)
    : compiled_(std::make_shared<Compiled>(Compiled{std::string(pattern)})) {
  try {
    host::ask("matches", pattern, "");
  } catch (const Error& fault) {
    throw Error("The pattern {} is not supported: {}.", pattern, fault.what());
  }
}

void Regex::split(std::string_view text, const std::function<void(std::string_view, bool)>& take) const {
  std::size_t at = 0;
  for (const auto [begin, end] : ranges_in(host::ask("matches", compiled_->pattern, text))) {
    if (begin > at) take(text.substr(at, begin - at), false);
    take(text.substr(begin, end - begin), true);
    at = end;
  }
  if (at < text.size()) take(text.substr(at), false);
}

class ScriptSandbox::Runtime {
 public:
  const std::string id;
};

ScriptSandbox::ScriptSandbox(const char* script_name)
    : runtime_(std::make_unique<Runtime>(host::ask("open_sandbox", script_name).at(0))) {}

ScriptSandbox::~ScriptSandbox() {
  host::ask("close_sandbox", runtime_->id);
}

std::string ScriptSandbox::call(const char* function, std::string_view argument,
                                std::chrono::milliseconds most_time) {
  return host::ask("call_in_sandbox", runtime_->id, function, argument, std::to_string(most_time.count()))
      .at(0);
}

void require_javascript_pattern(std::string_view source, std::string_view flags) {
  host::ask("check_pattern", source, flags);
}

std::vector<ByteRange> find_unicode_sentences(std::string_view text) {
  return find_segments(text, "sentence");
}

std::vector<ByteRange> find_words(std::string_view text) {
  return find_segments(text, "word");
}

std::string normalize(std::string_view text, NormalForm form) {
  constexpr std::array kNames = {"NFC", "NFD", "NFKC", "NFKD"};
  return host::ask("normalize", name_in(kNames, form), text).at(0);
}

std::string fold_case(std::string_view text) {
  return host::ask("fold_case", text).at(0);
}

}  // namespace seeit
