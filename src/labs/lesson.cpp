#include "labs/lesson.h"

#include "conversation/answer_json.h"
#include "conversation/conversation_file.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

constexpr const char* kFormat = "seeit-lesson";
constexpr int kVersion = 1;
constexpr std::size_t kMaxSteps = 200;
constexpr std::array kChecks = {"same", "different", "loop",  "no_loop",
                                "says", "lacks",     "surer", "less_sure"};
constexpr std::array kViews = {"guesses", "funnel", "inside", "notes", "book"};

void check_expectation(const Json& expect) {
  require_fields(expect, "\"expect\"", {"that", "words", "then", "else"});
  const std::string_view check = kChecks.at(named_field<std::size_t>(expect, "that", kChecks));
  if (field<std::vector<std::string>>(expect, "words", {}).empty() && (check == "says" || check == "lacks"))
    throw Error(R"("{}" needs "words".)", check);
  // A lesson must have something true to say, whichever way the model goes.
  for (const char* name : {"then", "else"}) field<std::string>(expect, name);
}

Json read_fallback(const Json& record) {
  const Conversation conversation = read_conversation_file(record, "\"fallback\"");
  if (!conversation.newest()) throw Error("\"fallback\" holds no answer.");
  Answer answer = conversation.at(*conversation.newest());
  answer.parent = std::nullopt;
  answer.fork = std::nullopt;
  return to_json(answer);
}

Json read_step(Json step) {
  require_fields(
      step, "A step",
      {"say", "new", "dials", "system", "book", "ask", "again", "show", "point", "expect", "fallback"});
  field<std::string>(step, "say");
  for (const char* name : {"system", "point"}) optional_field<std::string>(step, name);
  optional_field<bool>(step, "new");
  read_dials(member(step, "dials"));
  require_fields(member(step, "book"), "\"book\"",
                 {"context", "answer_room", "take_notes", "send_notes", "notes_budget"});
  read_setup(member(step, "book"));
  if (!member(step, "show").is_null()) named_field<std::size_t>(step, "show", kViews);

  const bool asks = !field<std::vector<std::string>>(step, "ask", {}).empty();
  if (asks && field(step, "again", false)) throw Error(R"(A step takes "ask" or "again", not both.)");
  if (!member(step, "expect").is_null()) {
    if (!asks && !field(step, "again", false))
      throw Error(R"("expect" needs an answer to look at: give "ask" or "again".)");
    check_expectation(step["expect"]);
  }
  if (!member(step, "fallback").is_null()) step["fallback"] = read_fallback(step["fallback"]);
  return step;
}

}  // namespace

Json read_lesson(const Json& file) {
  if (member(file, "format") != kFormat)
    throw Error(R"(This is not a lesson: it lacks "format": "{}".)", kFormat);
  if (field<int>(file, "version") > kVersion)
    throw Error("It was written for a newer See It Think. Upgrade to open it.");
  require_fields(file, "A lesson", {"format", "version", "title", "about", "needs_chat", "steps"});
  const Json& steps = list_field(file, "steps");
  if (steps.empty() || steps.size() > kMaxSteps) throw Error("A lesson needs 1 to {} steps.", kMaxSteps);

  Json lesson = {{"title", field<std::string>(file, "title")},
                 {"about", field<std::string>(file, "about", "")},
                 {"needs_chat", field(file, "needs_chat", false)}};
  for (Json step : steps) {
    const std::size_t number = lesson["steps"].size() + 1;
    try {
      if (member(step, "ask").is_string()) step["ask"] = Json::array({step["ask"]});
      lesson["steps"].push_back(read_step(std::move(step)));
    } catch (const Error& refusal) {
      throw Error("Step {}: {}", number, refusal.what());
    }
  }
  return lesson;
}

Json fallback_record(Answer answer) {
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  answer.parent = std::nullopt;
  answer.fork = std::nullopt;
  answer.history_bytes.clear();
  answer.origin = {};
  const Conversation alone{.title = "A lesson's fallback", .answers = {{answer.id, answer}}};
  return parse_json(write_conversation_file(alone, [](const Answer& whole) { return whole; }),
                    "The fallback");
}

}  // namespace seeit
