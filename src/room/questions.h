#pragma once

#include <optional>
#include <string>
#include <vector>

namespace seeit {

// What viewers have sent in. Only the presenter sees it, and only the presenter can put it to the model.
class Questions {
 public:
  static constexpr std::size_t kMaxCharacters = 500;
  static constexpr int kMaxFromOneViewer = 3;
  static constexpr std::size_t kMaxWaiting = 200;

  struct Waiting {
    int id = 0;
    std::string viewer;
    std::string text;
  };

  // A question that this viewer has waiting already is not added again.
  void add(const std::string& viewer, const std::string& text);
  // With no id, all of them.
  void dismiss(std::optional<int> id);
  const std::vector<Waiting>& waiting() const { return waiting_; }

 private:
  std::vector<Waiting> waiting_;
  int last_id_ = 0;
};

}  // namespace seeit
