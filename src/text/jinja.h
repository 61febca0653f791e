#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "support/json.h"

namespace seeit {

// A Jinja template, run by @huggingface/jinja inside QuickJS. A model's template is a stranger's program,
// so it gets no files, no network, and limits on memory and time.
class Jinja {
 public:
  explicit Jinja(std::string_view source);
  ~Jinja();

  std::string render(const Json& variables) const;

 private:
  class Sandbox;

  mutable std::mutex mutex_;
  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace seeit
