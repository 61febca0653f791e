#include "api/study_fields.h"

#include "book/asking.h"
#include "inspect/steering/make_vector.h"

namespace seeit {
namespace {

// A vector that was deleted, or came in a conversation's file, still works where the chat holds a copy.
Steer steer_named(const Call& call, const std::string& id) {
  const Engine& engine = *call.model().engine;
  require_model(engine);
  if (const auto vector = call.app.vectors.find(id, variant_of(engine.info()).weights()))
    return steer_with(engine, id, *vector);
  const SetupState setup = call.app.setups.state();
  for (const Edits* edits : {&setup.edits, &setup.client_edits}) {
    const auto copy = std::ranges::find(edits->steers, id, &Steer::vector);
    if (copy != edits->steers.end()) return *copy;
  }
  throw Error("There is no vector {} for this model. Make or import it under Inside, Steer.", excerpt(id));
}

}  // namespace

std::optional<Edits> edits_in(const Call& call, const char* name) {
  const Json& json = member(call.body, name);
  if (json.is_null()) return std::nullopt;
  // The other fields are those of a reply, so that one can be sent back as it came.
  require_fields(json, name, {"off", "steer", "summary"});
  for (const Json& steer : member(json, "steer"))
    require_fields(steer, "A vector", {"vector", "strength", "name", "hash"});
  Edits edits = read_edits(json);
  for (Steer& steer : edits.steers) {
    const double strength = steer.strength;
    steer = steer_named(call, steer.vector);
    steer.strength = strength;
  }
  require_editable(*call.model().engine, edits);
  return edits;
}

Question question_in(const Json& body) {
  return {.text = field<std::string>(body, "text"),
          .system = optional_field<std::string>(body, "system"),
          .raw = field(body, "raw", false)};
}

Task<Subject> subject_in(const Call& call) {
  require_text_odds(call.engine());
  call.use_edits(edits_in(call).value_or(Edits()));
  co_return co_await subject_of(call.engine(), question_in(call.body),
                                optional_field<std::string>(call.body, "answer"), Dials().max_tokens,
                                optional_field<std::string>(call.body, "rather_than"));
}

TokenIds tokens_typed(const Engine& engine, const std::string& text, TokenId like) {
  const bool lacks_space =
      engine.tokenizer().bytes(like).starts_with(' ') && text.find_first_not_of(" \n") == 0;
  return engine.tokenizer().encode_plain(lacks_space ? " " + text : text);
}

Task<Subject> selection_in(const Call& call) {
  Moment moment = co_await call.moment();
  const Answer answer = call.app.session.answer(call.id());
  const int position = static_cast<int>(moment.written.size());
  const TokenIds ids = answer.written_ids(
      position + field_between(call.body, "tokens", 1, answer.length() - position).value_or(1));
  Subject subject{std::move(moment.book),
                  std::move(moment.prompt),
                  std::move(moment.written),
                  {ids.begin() + position, ids.end()}};
  const auto typed = optional_field<std::string>(call.body, "rather_than");
  if (const auto id = field_between(call.body, "rather_than_id", 0, call.engine().info().vocabulary - 1)) {
    subject.set_rival({*id});
  } else if (typed) {
    subject.set_rival(tokens_typed(call.engine(), *typed, subject.selection[0]));
  }
  co_return subject;
}

JsonReply reply_by(const Engine& engine, Json json) {
  json["model"] = to_json(variant_of(engine.info()));
  return reply(json);
}

}  // namespace seeit
