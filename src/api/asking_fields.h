#pragma once

#include "api/route.h"

namespace seeit {

// Reads how to ask from a request's body. A field that is left out gets its usual value or, under
// "use_setup", the one in the conversation's set-up.
class AskingFields {
 public:
  explicit AskingFields(const Call& call);

  bool uses_setup() const { return setup_.has_value(); }
  // The answer in whose place the question is asked, if the request names one.
  const std::optional<Answer>& beside() const { return beside_; }

  // `question` stands in if the request has none, and no answer to take it from.
  Asking asking(const std::optional<std::string>& question) const;
  Dials dials(const Dials& fallback) const;
  Settings settings(const Dials& fallback) const;
  // The same for a new question, which may be an experiment without saying so.
  Settings settings_for_question() const;

 private:
  bool chats() const;
  bool usually_raw() const;
  void take_book(Asking& asking) const;

  const Call& call_;
  std::optional<SetupState> setup_;
  std::optional<Answer> shown_;
  std::optional<Answer> beside_;
};

Pace pace_in(const Call& call);

// The leash that the page uses with a model, unless the user has saved another for it. The reasoning budget
// leaves an answer some room within the usual length limit.
constexpr Leash kUsualLeash{.loop_repeats = 5, .reasoning_tokens = 160};
std::optional<Leash> saved_leash(const Call& call);
void save_leash(const Call& call, const Leash& leash);

}  // namespace seeit
