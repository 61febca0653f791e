#pragma once

#include <map>

#include "store/setting_store.h"
#include "support/mutex.h"

namespace seeit {

// The people that the user plays, each a name with a description. Any thread may call it.
class Personas {
 public:
  explicit Personas(std::filesystem::path database) : settings_(std::move(database)) {}

  std::map<std::string, std::string> list() const;
  // With no `text`, it deletes the persona.
  void save(const std::string& name, const std::optional<std::string>& text);

 private:
  SettingStore settings_;
  Mutex changing_;
};

}  // namespace seeit
