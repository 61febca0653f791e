#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seeit {

// A Unicode regular expression, read as tokenizers and tiktoken read it. Our own patterns must also run in
// the browser, which lacks \K and verbs such as (*SKIP).
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  // Cuts valid UTF-8 into the matches and the stretches between them, in order.
  void split(std::string_view text, const std::function<void(std::string_view, bool matched)>& take) const;
  std::vector<std::string_view> matches(std::string_view text) const {
    std::vector<std::string_view> found;
    split(text, [&](std::string_view piece, bool matched) {
      if (matched) found.push_back(piece);
    });
    return found;
  }

 private:
  struct Compiled;

  std::shared_ptr<Compiled> compiled_;
};

}  // namespace seeit
