#pragma once

#include "api/app.h"

namespace seeit {

// Stores where the user is, so that a reload brings back the conversation, its set-up and the lesson in play.
class BookmarkKeeper {
 public:
  explicit BookmarkKeeper(App& app) : app_(app) {}

  // It acts only the first time. Until then nothing is saved, since the wall is not open yet.
  void return_to_it();
  void save();

 private:
  App& app_;
  bool returned_ = false;
  Json saved_;
};

}  // namespace seeit
