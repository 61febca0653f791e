#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "text/script_pattern.h"

namespace seeit {

// Throws if a banned pattern is no regular expression.
void require_sound_bans(const Dials& dials);

// Looks for banned phrases and patterns in an answer's text, however its tokens cut them.
class BanWatch {
 public:
  struct Finding {
    std::optional<std::string> ban;  // Set if the text holds it.
    // With a ban, the token that it begins in. Otherwise, the first that may yet turn out to begin one.
    std::size_t token = 0;
  };

  explicit BanWatch(const Dials& dials);

  void add(const Token& token);
  // A ban that lies wholly in the text so far is let be, as where the user typed it.
  void excuse() { excused_ = text_.size(); }
  void keep_first(std::size_t tokens);
  // Call this after each token. The first `settled` have been shown, so a finding never names one of those.
  Finding look(std::size_t settled, bool is_the_end) const;

 private:
  struct Phrase {
    std::string folded;
    std::string as_given;
  };
  // Where a token's text ends.
  struct End {
    std::size_t plain = 0;
    std::size_t folded = 0;
    bool unfinished = false;
  };

  End start_of(std::size_t token) const { return token == 0 ? End() : ends_[token - 1]; }
  std::size_t token_at(std::size_t offset, std::size_t End::* in) const;

  std::vector<Phrase> phrases_;
  std::vector<std::pair<ScriptPattern, std::string>> patterns_;
  std::string text_;
  std::string folded_;
  std::vector<End> ends_;
  std::size_t excused_ = 0;
};

}  // namespace seeit
