#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace seeit {

// Runs one of the program's embedded scripts in QuickJS, with no files, no network, and limits on memory and
// time. One thread may use it at a time.
class ScriptSandbox {
 public:
  explicit ScriptSandbox(const char* script_name);
  ~ScriptSandbox();

  // Calls a global function of the script. Throws an Error with whatever that function throws.
  std::string call(const char* function, std::string_view argument);

 private:
  class Runtime;

  std::unique_ptr<Runtime> runtime_;
};

}  // namespace seeit
