#pragma once

#include <atomic>

#include "support/files.h"

namespace seeit {

// A file's new content, written beside it. The file itself changes only on commit(), and in one step. To
// change several files together, write all their drafts before committing any.
class Draft {
 public:
  Draft(fs::path path, std::initializer_list<std::string_view> parts);
  ~Draft();

  void commit();

  // From now on, Ctrl-C and SIGTERM delete the drafts that are being written before they end the program.
  static void remove_all_on_signals();
  // Deletes the drafts in a folder that no program is writing any more, as after a power cut.
  static void remove_abandoned(const fs::path& folder);

 private:
  void discard();

  fs::path path_;
  File file_;
  std::atomic<const char*>* listing_ = nullptr;
};

}  // namespace seeit
