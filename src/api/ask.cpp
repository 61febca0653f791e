#include "api/ask.h"

#include "api/asking_fields.h"

namespace seeit {
namespace {

// A client's request has a book of its own, which only a branch keeps.
AnswerId retry_for_client(const Call& call, const Answer& original, Settings settings) {
  if (field(call.body, "question", original.question.text) != original.question.text)
    throw Error("A client's question can be changed only in the client.");
  const auto text = field<std::string>(call.body, "text", "");
  settings.seed = settings.seed.value_or(-1);
  return call.asker().branch({.from = {original.id, 0},
                              .text = text,
                              .ends = !text.empty() && original.is_chat(),
                              .goes_on = text.empty()},
                             settings);
}

}  // namespace

AnswerId start_answer(const Call& call) {
  const AskingFields fields(call);
  const Settings settings = fields.settings_for_question();
  if (fields.beside() && fields.beside()->is_from_client())
    return retry_for_client(call, *fields.beside(), settings);
  Asking asking = fields.asking(std::nullopt);
  if (settings.aside) asking.setup.take_notes = false;
  if (fields.uses_setup()) call.app.setups.keep_with_conversation();
  return call.asker().ask(asking, settings, field<std::string>(call.body, "text", ""));
}

}  // namespace seeit
