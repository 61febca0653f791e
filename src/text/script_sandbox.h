#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace seeit {

// Runs one of the program's embedded scripts in QuickJS, with no files, no network, and limits on memory and
// time. One thread may use it at a time.
class ScriptSandbox {
 public:
  static constexpr std::chrono::seconds kUsualTime{5};

  explicit ScriptSandbox(const char* script_name);
  ~ScriptSandbox();

  // Calls a global function of the script. Throws an Error with whatever that function throws.
  std::string call(const char* function, std::string_view argument,
                   std::chrono::milliseconds most_time = kUsualTime);

 private:
  class Runtime;

  std::unique_ptr<Runtime> runtime_;
};

// Throws JavaScript's complaint about a regular expression, if it has one. The site answers this before it
// has fetched its sandbox.
void require_javascript_pattern(std::string_view source, std::string_view flags);

}  // namespace seeit
