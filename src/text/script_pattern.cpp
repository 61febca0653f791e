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

void ScriptPattern::require_sound() const {
  require_javascript_pattern(source_, flags_);
}

ScriptPattern::Search ScriptPattern::search(std::string_view text,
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
    const Json found = Json::parse(sandbox.call("find", dump(Json::array({source_, flags_})), most_time));
    if (found.is_null()) return {};
    return {.match = found[0].get<std::string>(), .end = found[1].get_ref<const std::string&>().size()};
  } catch (const Error&) {
    return {.gave_up = true};
  }
}

}  // namespace seeit
