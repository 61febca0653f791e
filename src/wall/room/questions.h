#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

// What viewers have sent in. Only the presenter sees it, and only the presenter can put it to the model.
// Any thread may call it.
class Questions {
 public:
  static constexpr std::size_t kMaxBytes = 500;
  static constexpr int kMaxFromOneViewer = 3;
  static constexpr std::size_t kMaxWaiting = 200;

  void add(const std::string& viewer, const std::string& text);
  // With no id, all of them.
  void dismiss(std::optional<int> id);
  Json list() const;

 private:
  struct Sent {
    int id = 0;
    std::string viewer;
    std::string text;
  };

  mutable std::mutex mutex_;
  std::vector<Sent> waiting_;
  int last_id_ = 0;
};

}  // namespace seeit
