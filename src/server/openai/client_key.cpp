#include "server/openai/client_key.h"

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr const char* kSetting = "client key";
constexpr std::size_t kKeyBytes = 20;

std::string new_key() {
  return "seeit-" + random_hex(kKeyBytes);
}

}  // namespace

ClientKey::ClientKey(std::filesystem::path database) : settings_(std::move(database)), key_(new_key()) {
  try {
    if (const Json saved = settings_.find(kSetting); saved.is_string()) {
      key_ = saved;
    } else {
      settings_.save(kSetting, key_);
    }
  } catch (const Error&) {
    return;  // The wall says that nothing is being saved, and this key holds for this launch.
  }
}

std::string ClientKey::get() const {
  const std::scoped_lock lock(mutex_);
  return key_;
}

void ClientKey::renew() {
  const std::scoped_lock lock(mutex_);
  key_ = new_key();
  settings_.save(kSetting, key_);
}

}  // namespace seeit
