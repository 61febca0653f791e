// The odds of a given text, and which words made them what they are. Nothing here is stored.
#include "api/json/why_json.h"
#include "api/route.h"
#include "support/csv.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kWorkEachRequest{250};

Question question_in(const Json& body) {
  return {.text = field<std::string>(body, "text"),
          .system = optional_field<std::string>(body, "system"),
          .raw = field(body, "raw", false)};
}

ApiReply score_text(const Call& call) {
  const auto ids = optional_field<TokenIds>(call.body, "ids");
  if (!ids)
    return reply(to_json(
        score(call.engine(), question_in(call.body), optional_field<std::string>(call.body, "answer"))));
  if (call.body.size() > 1) throw Error(R"("ids" go with no other field.)");
  for (const TokenId id : *ids) {
    // A server checks the ids itself, and may not have said how many it has.
    if (id < 0 || (id >= call.engine().info().vocabulary && call.engine().server() == nullptr))
      throw Error("The model has no token {}.", id);
  }
  return reply(to_json(score_tokens(call.engine(), *ids)));
}

ApiReply why_of_text(const Call& call) {
  constexpr std::array kBy = {"sentence", "word"};
  const bool by_word = !member(call.body, "by").is_null() && named_field<int>(call.body, "by", kBy) == 1;
  require_text_scoring(call.engine());
  Why why(call.engine(),
          subject_of(call.engine(), question_in(call.body), optional_field<std::string>(call.body, "answer")),
          by_word ? Grain::kWord : Grain::kSentence);
  while (why.step()) continue;
  return reply(to_json(why, call.engine().tokenizer()));
}

// The other side is the subject's own, but for the body's "other_" fields.
ApiReply diff_with_other(const Call& call, const Subject& subject) {
  Question changed = subject.book.question;
  changed.text = field(call.body, "other_text", changed.text);
  if (auto system = optional_field<std::string>(call.body, "other_system"))
    changed.system = std::move(system);
  const auto name = optional_field<std::string>(call.body, "other_model");
  std::optional<Precision> precision;
  if (!member(call.body, "other_precision").is_null())
    precision = named_field<Precision>(call.body, "other_precision", kPrecisionNames);

  std::unique_lock turn(call.app.second_model_turn, std::defer_lock);
  std::unique_ptr<Engine> second;
  if (name || precision) {
    const std::optional<ReadyModel> in_use = call.app.status().model;
    if (!call.app.load_second_model || !in_use) throw Error("No second model can be loaded here.");
    turn.lock();
    second = call.app.load_second_model(name.value_or(in_use->source), precision);
  }
  Engine& other = second ? *second : call.engine();
  // A template may write the date, so a prompt that need not change is not made again.
  const bool same_prompt =
      !name && changed.text == subject.book.question.text && changed.system == subject.book.question.system;
  // As on the wall, a base model gets no more of a chat's book than the question.
  const bool question_alone = !other.info().chats && text_of(call.engine()).chats(subject.book);
  const TokenIds prompt = same_prompt      ? subject.prompt
                          : question_alone ? prompt_with({}, {.text = changed.text}, other)
                                           : prompt_with(subject.book, std::move(changed), other);
  Json json = to_json(diff(call.engine(), subject, other, prompt, optional_field<int>(call.body, "open")),
                      text_of(subject.selection, call.engine().tokenizer()));
  json["other"] = {
      {"name", other.info().name}, {"precision", other.info().precision}, {"question_alone", question_alone}};
  return reply(json);
}

ApiReply diff_of_text(const Call& call) {
  require_text_scoring(call.engine());
  return diff_with_other(call, subject_of(call.engine(), question_in(call.body),
                                          optional_field<std::string>(call.body, "answer")));
}

ApiReply diff_of_answer(const Call& call) {
  require_text_scoring(call.engine());
  const Answer answer = call.app.session.answer(call.id());
  TokenIds ids = answer.written_ids(answer.length());
  if (!ids.empty() && answer.tokens.back()->part == Token::Part::kMarker) ids.pop_back();
  if (ids.empty()) throw Error("This answer has no words to compare.");
  Moment start = call.asker().moment(call.id(), 0);
  return diff_with_other(call, {std::move(start.book), std::move(start.prompt), {}, std::move(ids)});
}

// The selection runs from "position" for "tokens" tokens.
Subject selected(const Call& call) {
  Moment moment = call.moment();
  const Answer answer = call.app.session.answer(call.id());
  const int position = static_cast<int>(moment.written.size());
  const TokenIds ids = answer.written_ids(
      position + field_between(call.body, "tokens", 1, answer.length() - position).value_or(1));
  return {std::move(moment.book),
          std::move(moment.prompt),
          std::move(moment.written),
          {ids.begin() + position, ids.end()}};
}

template <class Use>
ApiReply with_why(const Call& call, const Use& use) {
  const auto opened = field<std::vector<std::string>>(call.body, "open", {});
  return call.model().whys.with(selected(call), [&](Why& why) {
    for (const std::string& id : opened) why.open(place_named(why, id));
    return reply(use(why));
  });
}

ApiReply work_on_why(const Call& call) {
  const Clock::time_point enough = Clock::now() + kWorkEachRequest;
  return with_why(call, [&](Why& why) {
    while (why.step() && Clock::now() < enough) continue;
    return painted_json(why, call.engine().tokenizer());
  });
}

ApiReply count_requests(const Call& call) {
  return with_why(call, [](const Why& why) { return Json{{"requests", why.measurements_left()}}; });
}

ApiReply try_edits(const Call& call) {
  const Json& wanted = member(call.body, "edits");
  if (!wanted.is_object()) throw Error(R"("edits" must give a new text for each piece's id.)");
  return with_why(call, [&](const Why& why) {
    Edits edits;
    for (const auto& edit : wanted.items())
      edits[place_named(why, edit.key())] = checked<std::string>(edit.value(), "A piece's new text");
    return to_json(after_edits(call.engine(), why, edits));
  });
}

// The page sends its tables here, so that there is one rule for what a spreadsheet must not run.
ApiReply write_csv(const Call& call) {
  std::string text;
  for (const Json& row : list_field(call.body, "rows")) {
    if (!row.is_array() || !std::ranges::all_of(row, &Json::is_primitive))
      throw Error("Each row must be a list of texts and numbers, not {}.", excerpt(row));
    if (text.empty() && (row.empty() || !std::ranges::all_of(row, &Json::is_string)))
      throw Error("The first row must hold the columns' names, not {}.", excerpt(row));
    text += csv_line({row.begin(), row.end()});
  }
  return FileReply{"text/csv; charset=utf-8", std::move(text), "table.csv"};
}

}  // namespace

std::vector<Route> why_routes() {
  using enum Route::Kind;
  return {
      {"POST", "/api/score", score_text, kSlow},
      {"POST", "/api/why", why_of_text, kSlow},
      {"POST", "/api/diff", diff_of_text, kSlow},
      {"POST", "/api/csv", write_csv, kSlow},
      {"POST", "/api/answers/{id}/diff", diff_of_answer, kSlow},
      {"POST", "/api/answers/{id}/why", work_on_why, kSlow},
      {"POST", "/api/answers/{id}/why/requests", count_requests, kSlow},
      {"POST", "/api/answers/{id}/why/edits", try_edits, kSlow},
  };
}

}  // namespace seeit
