#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conversation/chat_setup.h"
#include "sampling/presets.h"

namespace seeit {

struct SavedPreset : Preset {
  std::optional<TokenWords> words;  // Unset if no model was there to name its tokens.
};

// The user's saved dials. Each call opens the database afresh, so any thread or process may use it.
class PresetStore {
 public:
  explicit PresetStore(std::filesystem::path database) : database_(std::move(database)) {}

  std::vector<SavedPreset> list() const;
  // Replaces a preset of the same name.
  void save(const SavedPreset& preset) const;
  void remove(const std::string& name) const;

 private:
  std::filesystem::path database_;
};

}  // namespace seeit
