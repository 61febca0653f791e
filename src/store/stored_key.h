#pragma once

#include <string>

#include "store/setting_store.h"
#include "support/mutex.h"

namespace seeit {

// A secret that outlasts the program, and that every copy of it shares. Any thread may call it.
class StoredKey {
 public:
  using Maker = std::string (*)();

  StoredKey(std::filesystem::path database, std::string name, Maker make);

  // Reads the database each time, since another copy of the program may have renewed the key.
  std::string get();
  // The old key dies here even if the new one cannot be saved.
  void renew();

 private:
  SettingStore settings_;
  std::string name_;
  Maker make_;
  Mutex mutex_;
  std::string key_ GUARDED_BY(mutex_);
  std::string last_read_ GUARDED_BY(mutex_);
};

}  // namespace seeit
