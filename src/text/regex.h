#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace seeit {

// A Unicode regular expression, read as tokenizers and tiktoken read it.
class Regex {
 public:
  // A stranger's pattern is read as JavaScript would, and can be stopped.
  enum class Author : std::uint8_t { kTrusted, kStranger };

  explicit Regex(std::string_view pattern, Author author = Author::kTrusted);

  struct Search {
    std::optional<std::string_view> match;
    bool gave_up = false;
  };
  // The first match in valid UTF-8. A stranger's pattern gives up at the deadline.
  Search search(std::string_view text, std::chrono::steady_clock::time_point deadline) const;

  // Cuts valid UTF-8 into the matches and the stretches between them, in order.
  void split(std::string_view text, const std::function<void(std::string_view, bool matched)>& take) const;
  std::vector<std::string_view> matches(std::string_view text) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace seeit
