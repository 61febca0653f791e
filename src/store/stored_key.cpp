#include "store/stored_key.h"

namespace seeit {

StoredKey::StoredKey(std::filesystem::path database, std::string name, Maker make)
    : settings_(std::move(database)), name_(std::move(name)), make_(make), key_(make_()) {
  try {
    if (!settings_.find(name_).is_string()) settings_.save(name_, key_);
  } catch (const Error&) {
    return;  // The wall says that nothing is being saved, and this key holds for this launch.
  }
}

std::string StoredKey::get() {
  const Lock lock(mutex_);
  try {
    const Json saved = settings_.find(name_);
    if (saved.is_string() && saved != last_read_) key_ = last_read_ = saved.get<std::string>();
  } catch (const Error&) {
    return key_;
  }
  return key_;
}

void StoredKey::renew() {
  get();  // The key that is saved now must not count as news if saving the next one fails.
  const std::string key = make_();
  {
    const Lock lock(mutex_);
    key_ = key;
  }
  settings_.save(name_, key);
}

}  // namespace seeit
