#include "text/script_pattern.h"

#include "support/json.h"
#include "support/mutex.h"
#include "text/script_sandbox.h"

namespace seeit {

std::optional<ScriptPattern> ScriptPattern::written_in(std::string_view text) {
  const std::size_t end = text.rfind('/');
  if (!text.starts_with('/') || end < 2 ||
      text.find_first_not_of("gimsuy", end + 1) != std::string_view::npos)
    return std::nullopt;
  // A path such as /usr/local/ is plain text.
  for (std::size_t at = 1; at < end; ++at) {
    if (text[at] == '/' && (at == 1 || text[at - 1] != '\\')) return std::nullopt;
  }
  return ScriptPattern(text.substr(1, end - 1), text.substr(end + 1));
}

ScriptPattern ScriptPattern::from(std::string_view text) {
  constexpr std::string_view kAnyCase = "(?i)";
  const bool any_case = text.starts_with(kAnyCase);
  // JavaScript knows \p{…} only under "u", which refuses many an escape that people write.
  const bool unicode = text.find("\\p{") != std::string_view::npos ||
                       text.find("\\P{") != std::string_view::npos ||
                       text.find_first_of("\xF0\xF1\xF2\xF3\xF4") != std::string_view::npos;
  return written_in(text).value_or(ScriptPattern(text.substr(any_case ? kAnyCase.size() : 0),
                                                 std::string(any_case ? "i" : "") + (unicode ? "u" : "")));
}

void ScriptPattern::require_sound() const {
  require_javascript_pattern(source_, flags_);
}

ScriptPattern::Search ScriptPattern::search(std::string_view text,
                                            std::chrono::milliseconds most_time) const {
  return ask("find", Json::array({source_, flags_}), text, most_time);
}

ScriptPattern::Search ScriptPattern::search_between(std::string_view text, std::size_t from, std::size_t past,
                                                    std::chrono::milliseconds most_time) const {
  // JavaScript counts a character of four bytes as two.
  const auto units = [&](std::size_t bytes) {
    std::size_t count = 0;
    for (const unsigned char byte : text.substr(0, bytes)) count += byte >= 0xF0 ? 2 : (byte & 0xC0) != 0x80;
    return count;
  };
  return ask("findBetween", Json::array({source_, flags_, units(from), units(past)}), text, most_time);
}

ScriptPattern::Search ScriptPattern::ask(const char* function, const Json& request, std::string_view text,
                                         std::chrono::milliseconds most_time) const {
  static Mutex mutex;
  const Lock lock(mutex);
  // Never destroyed, since another thread may be searching when the program ends.
  static auto& sandbox = *new ScriptSandbox("patterns.js");
  // Many patterns search one text, which therefore crosses into the sandbox once.
  static std::string searched;
  try {
    if (text != searched) {
      sandbox.call("lookIn", text);
      searched = text;
    }
    const Json found = Json::parse(sandbox.call(function, dump(request), most_time));
    if (found.is_null()) return {};
    return {.match = found[0].get<std::string>(), .end = found[1].get_ref<const std::string&>().size()};
  } catch (const Error&) {
    return {.gave_up = true};
  }
}

}  // namespace seeit
