// The odds of a given text, and which words made them what they are. Nothing here is stored.
#include "api/json/why_json.h"
#include "api/study_fields.h"
#include "support/csv.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kPaintEvery{250};

Task<JsonReply> score_text(const Call& call) {
  call.use_edits(edits_in(call).value_or(Edits()));
  Engine& engine = call.engine();
  const auto ids = optional_field<TokenIds>(call.body, "ids");
  const auto answer = optional_field<std::string>(call.body, "answer");
  const auto rival = optional_field<std::string>(call.body, "rather_than");
  if (!ids)
    co_return reply_by(engine, to_json(co_await score(engine, question_in(call.body), answer, rival)));
  if (call.body.size() > 1 + call.body.count("edits")) throw Error(R"("ids" go with no other field.)");
  for (const TokenId id : *ids) {
    // A server checks the ids itself, and may not have said how many it has.
    if (id < 0 || (id >= call.engine().info().vocabulary && call.engine().info().abilities.whole_vocabulary))
      throw Error("The model has no token {}.", id);
  }
  co_return reply_by(engine, to_json(co_await score_tokens(engine, *ids)));
}

Task<JsonReply> why_of_text(const Call& call) {
  constexpr std::array kBy = {"sentence", "word"};
  const bool by_word = !member(call.body, "by").is_null() && named_field<int>(call.body, "by", kBy) == 1;
  Subject subject = co_await subject_in(call);
  Why why(call.engine(), std::move(subject), by_word ? Grain::kWord : Grain::kSentence);
  while (co_await why.step()) Job::report(why.progress());
  co_return reply_by(call.engine(), to_json(why, call.engine().tokenizer()));
}

// The other side is the subject's own, but for the body's "other_" fields.
Task<JsonReply> diff_with_other(const Call& call, Subject subject) {
  Question changed = subject.book.question;
  changed.text = other_text_for(subject, optional_field<std::string>(call.body, "other_text"));
  if (auto system = optional_field<std::string>(call.body, "other_system"))
    changed.system = std::move(system);
  const auto name = optional_field<std::string>(call.body, "other_model");
  std::optional<Precision> precision;
  if (!member(call.body, "other_precision").is_null())
    precision = named_field<Precision>(call.body, "other_precision", kPrecisionNames);

  // Another model has other parts, so it gets no edits unless some are named.
  const Edits edits = edits_in(call, "other_edits").value_or(name ? Edits() : call.engine().info().edits);
  std::optional<App::SecondModel> second;
  std::shared_ptr<Engine> plain = call.model().engine;
  if (name || precision) {
    second.emplace(co_await call.app.load_second_model(name.value_or(call.model().source), precision));
    plain = std::move(second->engine);
  }
  const std::shared_ptr<Engine> edited = with_edits(plain, edits);
  Engine& other = *edited;
  if (!name && !variant_of(other.info()).has_the_tokens_of(variant_of(call.engine().info())))
    throw Error(
        Error::Kind::kConflict,
        "The model's files have changed since it was loaded, so another precision of it cannot be made.");
  // A template may write the date, so a prompt that need not change is not made again.
  const bool same_prompt =
      !name && changed.text == subject.book.question.text && changed.system == subject.book.question.system;
  // As on the wall, a base model gets no more of a chat's book than the question.
  const bool question_alone = !other.info().chats && text_of(call.engine()).chats(subject.book);
  const TokenIds prompt = same_prompt      ? subject.prompt
                          : question_alone ? prompt_with({}, {.text = changed.text}, other)
                                           : prompt_with(subject.book, std::move(changed), other);
  Json json =
      to_json(co_await diff(call.engine(), subject, other, prompt, optional_field<int>(call.body, "open")),
              text_of(subject.selection, call.engine().tokenizer()));
  json["other"] = to_json(variant_of(other.info()));
  json["other"]["question_alone"] = question_alone;
  co_return reply_by(call.engine(), std::move(json));
}

Task<JsonReply> diff_of_text(const Call& call) {
  co_return co_await diff_with_other(call, co_await subject_in(call));
}

Task<JsonReply> diff_of_answer(const Call& call) {
  require_text_odds(call.engine());
  co_await call.asker().confirm_writer(call.id());
  const Answer answer = call.app.session.answer(call.id());
  TokenIds ids = answer.written_ids(answer.length());
  if (!ids.empty() && answer.tokens.back()->part == Token::Part::kMarker) ids.pop_back();
  if (ids.empty()) throw Error("This answer has no words to compare.");
  Moment start = call.asker().moment(call.id(), 0);
  call.use_edits(start.edits);
  co_return co_await diff_with_other(call,
                                     {std::move(start.book), std::move(start.prompt), {}, std::move(ids)});
}

using SharedWhy = Shared<Why>;

// The investigation of the body's selection, with the sentences that it opens.
Task<std::shared_ptr<SharedWhy>> investigation_in(const Call& call) {
  Subject subject = co_await selection_in(call);
  const std::shared_ptr<SharedWhy> shared = call.variant().whys.find_or_add(
      {subject.prompt, subject.before, subject.selection, subject.rival},
      [&] { return std::make_shared<SharedWhy>(call.engine(), std::move(subject), Grain::kPart); });
  const Turn::Held turn = co_await shared->turn.take();
  for (const std::string& id : field<std::vector<std::string>>(call.body, "open", {}))
    shared->study.open(place_named(shared->study, id));
  co_return shared;
}

Task<JsonReply> why_of_answer(const Call& call) {
  Clock::time_point next_paint = Clock::now() + kPaintEvery;
  const std::shared_ptr<SharedWhy> shared = co_await investigation_in(call);
  const Json selected = {{"answer", call.id()},
                         {"position", call.body.at("position")},
                         {"tokens", field(call.body, "tokens", 1)},
                         {"rather_than", member(call.body, "rather_than")},
                         {"rather_than_id", member(call.body, "rather_than_id")}};
  const auto painted = [&] { return painted_json(shared->study, call.engine().tokenizer()); };
  // The turn is taken for each measurement, so that the user can try an edit in between.
  while (true) {
    const Turn::Held turn = co_await shared->turn.take();
    if (!co_await shared->study.step()) co_return reply(painted());
    Job::report(shared->study.progress());
    if (Clock::now() < next_paint) continue;
    call.app.events.publish_progress("why", {{"selected", selected}, {"book", painted()}});
    next_paint = Clock::now() + kPaintEvery;
  }
}

Task<JsonReply> count_requests(const Call& call) {
  const std::shared_ptr<SharedWhy> shared = co_await investigation_in(call);
  const Turn::Held turn = co_await shared->turn.take();
  co_return reply({{"requests", shared->study.measurements_left()}});
}

Task<JsonReply> try_edits(const Call& call) {
  const Json& wanted = member(call.body, "edits");
  if (!wanted.is_object()) throw Error(R"("edits" must give a new text for each piece's id.)");
  const std::shared_ptr<SharedWhy> shared = co_await investigation_in(call);
  const Turn::Held turn = co_await shared->turn.take();
  TextEdits edits;
  for (const auto& edit : wanted.items())
    edits[place_named(shared->study, edit.key())] = checked<std::string>(edit.value(), "A piece's new text");
  co_return reply(to_json(co_await after_edits(call.engine(), shared->study, edits)));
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
      {"POST", "/api/score", score_text},
      {"POST", "/api/why", why_of_text},
      {"POST", "/api/diff", diff_of_text},
      {"POST", "/api/csv", write_csv, kSlow},
      {"POST", "/api/answers/{id}/diff", diff_of_answer},
      {"POST", "/api/answers/{id}/why", why_of_answer},
      {"POST", "/api/answers/{id}/why/requests", count_requests},
      {"POST", "/api/answers/{id}/why/edits", try_edits},
  };
}

}  // namespace seeit
