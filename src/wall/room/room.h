#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "store/setting_store.h"
#include "wall/room/broadcast.h"
#include "wall/room/questions.h"
#include "wall/room/vote.h"

namespace seeit {

// The people who watch the wall on their phones. Any thread may call it.
class Room {
 public:
  // Held by each viewer's stream, which ends once the link has been revoked.
  struct Admission {
    std::string key;
    std::atomic<bool> revoked = false;
  };

  // `on_news` wakes the viewers' streams. Unless it is `shared`, nobody is let in.
  Room(Desk& desk, bool shared, std::function<void()> on_news);
  ~Room();

  // Null unless it is shared.
  std::shared_ptr<const Admission> admission() const;
  // Turns every viewer out, and makes a new key.
  void revoke();
  int viewers() const;

  void set_blank(bool blank);
  void show(AnswerId id);

  EventLog log;
  Vote vote{log};
  Questions questions;

 private:
  void admit_with(std::string key);

  Desk& desk_;
  SettingStore settings_{desk_.library.database()};
  Broadcast broadcast_{desk_, log};
  mutable std::mutex mutex_;
  std::shared_ptr<Admission> admission_;
};

}  // namespace seeit
