#pragma once

#include "model/setting_checks.h"

// These move a GGUF file's `own` settings into a config.json.
namespace seeit {

// Each setting is taken out of `own` when it is used, so that those left over can be refused.
inline Json take(Json& own, const char* name) {
  Json value = member(own, name);
  own.erase(name);
  return value;
}

inline void take_usual(Json& own, const char* name, const Json& usual) {
  require_usual(own, name, usual);
  own.erase(name);
}

using Renamings = std::initializer_list<std::pair<const char*, const char*>>;

inline void move_settings(Json& own, Json& config, Renamings renamings) {
  for (const auto& [theirs, ours] : renamings) {
    // The converter writes a 0 for some settings that are off.
    if (const Json value = take(own, theirs); !value.is_null() && value != 0) config[ours] = value;
  }
}

}  // namespace seeit
