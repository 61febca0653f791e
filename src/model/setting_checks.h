#pragma once

#include "model/unsupported.h"
#include "support/json.h"

// The readers of config.json share these checks.
namespace seeit {

constexpr int kMaxSize = 1 << 24;
constexpr int kMaxLayers = 1024;

[[noreturn]] inline void refuse_setting(std::string_view name, const Json& value) {
  throw Unsupported("\"{}\": {} is not supported by the built-in engine.", name, excerpt(value));
}

// Refuses any value but the usual one, for a setting that the forward pass does not follow.
inline void require_usual(const Json& config, std::string_view name, const Json& usual) {
  const Json& value = member(config, name);
  if (!value.is_null() && value != usual) refuse_setting(name, value);
}

template <class T>
T positive(const Json& config, std::string_view name, std::optional<T> fallback = {}, T most = kMaxSize) {
  const T value = fallback ? field<T>(config, name, *fallback) : field<T>(config, name);
  if (!(value > 0 && value <= most))
    throw Error("\"{}\" must be above 0 and at most {}, not {}.", name, most, value);
  return value;
}

}  // namespace seeit
