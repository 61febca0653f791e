#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace seeit {

// A failure whose message is written for the user: it names the cause and what to do.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t { kBadInput, kNotFound, kConflict, kBusy, kNeedsConsent };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : Error(Kind::kBadInput, fmt::format(format, std::forward<Args>(args)...)) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// What to tell the user about any exception.
inline std::string explain(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
    return "There is too little memory. Close other programs, or use a smaller model or a shorter prompt.";
  }
  return failure.what();
}

}  // namespace seeit
