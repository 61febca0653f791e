#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.h"

namespace seeit {

// A stranger's regular expression, written /like this/i. A JavaScript engine runs it, and can stop it.
// Any thread may use it.
class ScriptPattern {
 public:
  // Gives nothing for a text that is not written as a pattern.
  static std::optional<ScriptPattern> written_in(std::string_view text);

  // For a text that is known to be a pattern. It may also be written bare, or begin with (?i).
  static ScriptPattern from(std::string_view text);

  // Throws if JavaScript refuses the pattern.
  void require_sound() const;

  struct Search {
    std::optional<std::string> match;
    std::size_t end = 0;  // In bytes of the text.
    bool gave_up = false;
  };
  // Finds the first match in valid UTF-8. A pattern that is not sound matches nothing.
  Search search(std::string_view text, std::chrono::milliseconds most_time) const;

  // The same for the first match that is not empty, begins at `from` or later, and ends after `past`.
  Search search_between(std::string_view text, std::size_t from, std::size_t past,
                        std::chrono::milliseconds most_time) const;

 private:
  Search ask(const char* function, const Json& request, std::string_view text,
             std::chrono::milliseconds most_time) const;
  ScriptPattern(std::string_view source, std::string_view flags) : source_(source), flags_(flags) {}

  std::string source_;
  std::string flags_;
};

}  // namespace seeit
