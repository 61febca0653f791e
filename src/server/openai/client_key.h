#pragma once

#include <mutex>
#include <string>

#include "store/setting_store.h"

namespace seeit {

// The key that opens /v1/ and nothing else. It is typed into a client once, so it outlasts the program.
class ClientKey {
 public:
  explicit ClientKey(std::filesystem::path database);

  std::string get() const;
  // The old key dies even if the new one cannot be saved.
  void renew();

 private:
  SettingStore settings_;
  mutable std::mutex mutex_;
  std::string key_;
};

}  // namespace seeit
