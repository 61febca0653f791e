#include "wall/room/questions.h"

#include <algorithm>

#include "text/unicode.h"

namespace seeit {

void Questions::add(const std::string& viewer, const std::string& text) {
  const std::string_view words = trim(text);
  if (words.empty() || words.size() > kMaxBytes)
    throw Error("A question needs 1 to {} bytes of text.", kMaxBytes);
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(waiting_, viewer, &Sent::viewer) >= kMaxFromOneViewer) {
    throw Error(
        Error::Kind::kConflict,
        fmt::format("{} of your questions are waiting. Send more once one is taken.", kMaxFromOneViewer));
  }
  if (waiting_.size() == kMaxWaiting)
    throw Error(Error::Kind::kConflict, "The presenter has enough questions for now.");
  waiting_.push_back({++last_id_, viewer, std::string(words)});
}

void Questions::dismiss(std::optional<int> id) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(waiting_, [&](const Sent& question) { return !id || question.id == id; });
}

Json Questions::list() const {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  for (const Sent& question : waiting_) list.push_back({{"id", question.id}, {"text", question.text}});
  return list;
}

}  // namespace seeit
