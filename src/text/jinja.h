#pragma once

#include <string>
#include <string_view>

#include "support/json.h"
#include "support/mutex.h"
#include "text/script_sandbox.h"

namespace seeit {

// A Jinja template, run by @huggingface/jinja in a sandbox, since a model's template is a stranger's program.
class Jinja {
 public:
  explicit Jinja(std::string_view source);

  std::string render(const OrderedJson& variables) const;

 private:
  // Calls one of the functions in jinja/host.ts.
  std::string call(const char* function, std::string_view argument) const;

  mutable Mutex mutex_;
  mutable ScriptSandbox sandbox_ GUARDED_BY(mutex_){"jinja.js"};
};

}  // namespace seeit
