#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace seeit {

// A Unicode regular expression, read as tokenizers and tiktoken read it.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  // Cuts valid UTF-8 into the matches and the stretches between them, in order.
  void split(std::string_view text, const std::function<void(std::string_view, bool matched)>& take) const;
  std::vector<std::string_view> matches(std::string_view text) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace seeit
