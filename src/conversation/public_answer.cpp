#include "conversation/public_answer.h"

namespace seeit {

PublicWords public_words(const Answer& answer) {
  if (answer.question.raw) return {};
  if (!answer.is_from_client()) return {answer.question.text, answer.prefill};
  // The label keeps the role that the client gave, which tells the user's message from a tool's.
  for (const Insert& insert : answer.setup->inserts) {
    if (insert.kind == PartKind::kMessage && insert.label == "user") return {.question = insert.text};
  }
  return {};
}

void keep_only_public_settings(Answer& answer) {
  answer.dials.cfg_negative_prompt.clear();
  answer.dials.stop.clear();
  answer.dials.drop_format();
  answer.dials.banned_phrases.clear();
  answer.dials.banned_patterns.clear();
  if (answer.ending && answer.ending->stop == Stop::kBanned) answer.ending->detail = "a text";
  for (Steer& steer : answer.model.edits.steers) steer.directions.reset();
  if (answer.ending && answer.ending->stop == Stop::kError) answer.ending->detail = "The engine failed.";
}

std::string greeting_in(const Answer& answer) {
  for (const Insert& insert : answer.setup->inserts) {
    if (insert.kind == PartKind::kGreeting) return insert.text;
  }
  return answer.setup->play ? "" : (*answer.setup)[PartKind::kGreeting].text;
}

}  // namespace seeit
