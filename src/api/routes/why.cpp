// The odds of a given text, and which words made them what they are. Nothing here is stored.
#include "api/json/why_json.h"
#include "api/route.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kWorkEachRequest{250};

Question question_in(const Json& body) {
  return {.text = field<std::string>(body, "text"),
          .system = optional_field<std::string>(body, "system"),
          .raw = field(body, "raw", false)};
}

ApiReply score_text(const Call& call) {
  return reply(to_json(
      score(call.engine(), question_in(call.body), optional_field<std::string>(call.body, "answer"))));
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

ApiReply diff_prompts(const Call& call) {
  Question other = question_in(call.body);
  other.text = field(call.body, "other_text", other.text);
  if (auto system = optional_field<std::string>(call.body, "other_system")) other.system = std::move(system);
  require_text_scoring(call.engine());
  const Subject subject =
      subject_of(call.engine(), question_in(call.body), optional_field<std::string>(call.body, "answer"));
  return reply(to_json(diff(call.engine(), subject, call.engine(), std::move(other)),
                       text_of(subject.selection, call.engine().tokenizer())));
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

void open_sentences(Why& why, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) why.open(place_named(why, id));
}

ApiReply work_on_why(const Call& call) {
  const auto opened = field<std::vector<std::string>>(call.body, "open", {});
  const Clock::time_point enough = Clock::now() + kWorkEachRequest;
  return call.model().whys.with(selected(call), [&](Why& why) {
    open_sentences(why, opened);
    while (why.step() && Clock::now() < enough) continue;
    return reply(painted_json(why, call.engine().tokenizer()));
  });
}

ApiReply look_without(const Call& call) {
  const auto opened = field<std::vector<std::string>>(call.body, "open", {});
  const auto piece = field<std::string>(call.body, "piece");
  return call.model().whys.with(selected(call), [&](Why& why) {
    open_sentences(why, opened);
    return reply(to_json(without_piece(call.engine(), why, place_named(why, piece))));
  });
}

}  // namespace

std::vector<Route> why_routes() {
  using enum Route::Kind;
  return {
      {"POST", "/api/score", score_text, kSlow},
      {"POST", "/api/why", why_of_text, kSlow},
      {"POST", "/api/diff", diff_prompts, kSlow},
      {"POST", "/api/answers/{id}/why", work_on_why, kSlow},
      {"POST", "/api/answers/{id}/why/piece", look_without, kSlow},
  };
}

}  // namespace seeit
