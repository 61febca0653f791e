#include "wall/room/room.h"

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr const char* kKeySetting = "room key";
constexpr std::size_t kKeyBytes = 12;  // A short link makes a QR code that scans from the back of a room.

}  // namespace

// Its numbers go on rising after a restart, so a phone that resumes from an old one misses nothing.
Room::Room(Desk& desk, bool shared, std::function<void()> on_news)
    : log(std::move(on_news), 1000 * now_ms()), desk_(desk) {
  if (!shared) return;
  desk_.on_answer = [this](const Answer& answer) { broadcast_.follow(answer); };
  desk_.on_replaced = [this] {
    vote.close();
    broadcast_.reset();
  };
  try {
    const Json key = settings_.find(kKeySetting);
    key.is_string() ? admit_with(key) : revoke();
  } catch (const Error&) {
    admit_with(random_hex(kKeyBytes));  // The wall says that nothing is being saved.
  }
}

Room::~Room() {
  const std::scoped_lock lock(desk_.mutex);
  desk_.on_answer = [](const Answer&) {};
  desk_.on_replaced = [] {};
}

void Room::admit_with(std::string key) {
  const std::scoped_lock lock(mutex_);
  if (admission_) admission_->revoked = true;
  admission_ = std::make_shared<Admission>();
  admission_->key = std::move(key);
}

// The old link dies even if the new one cannot be saved.
void Room::revoke() {
  const std::string key = random_hex(kKeyBytes);
  admit_with(key);
  log.publish("revoked", {});  // Only to wake the streams.
  settings_.save(kKeySetting, key);
}

std::shared_ptr<const Room::Admission> Room::admission() const {
  const std::scoped_lock lock(mutex_);
  return admission_;
}

int Room::viewers() const {
  const std::scoped_lock lock(mutex_);
  return std::max(0, static_cast<int>(admission_.use_count()) - 1);
}

void Room::set_blank(bool blank) {
  const std::scoped_lock lock(desk_.mutex);
  vote.set_hidden(blank);
  broadcast_.set_blank(blank);
}

void Room::show(AnswerId id) {
  const std::scoped_lock lock(desk_.mutex);
  broadcast_.show(id);
}

}  // namespace seeit
