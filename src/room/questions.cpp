#include "room/questions.h"

#include <algorithm>

#include "support/error.h"
#include "text/unicode.h"

namespace seeit {

void Questions::add(const std::string& viewer, const std::string& text) {
  const std::string_view words = trim(text);
  if (words.empty() || count_characters(words) > kMaxCharacters)
    throw Error("A question needs 1 to {} characters of text.", kMaxCharacters);
  if (std::ranges::any_of(waiting_,
                          [&](const Waiting& sent) { return sent.viewer == viewer && sent.text == words; }))
    return;
  if (std::ranges::count(waiting_, viewer, &Waiting::viewer) >= kMaxFromOneViewer) {
    throw Error(
        Error::Kind::kConflict,
        fmt::format("{} of your questions are waiting. Send more once one is taken.", kMaxFromOneViewer));
  }
  if (waiting_.size() == kMaxWaiting)
    throw Error(Error::Kind::kConflict, "The presenter has enough questions for now.");
  waiting_.push_back({++last_id_, viewer, std::string(words)});
}

void Questions::dismiss(std::optional<int> id) {
  std::erase_if(waiting_, [&](const Waiting& question) { return !id || question.id == id; });
}

}  // namespace seeit
