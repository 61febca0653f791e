#include "labs/lesson.h"

#include "book/asking.h"
#include "conversation/answer_json.h"
#include "conversation/public_answer.h"
#include "sampling/dials_json.h"
#include "store/conversation_file.h"
#include "support/crypto.h"

namespace seeit {
namespace {

constexpr const char* kFormat = "seeit-lesson";
constexpr int kVersion = 4;
constexpr std::size_t kMaxSteps = 200;
constexpr std::array kChecks = {"same",  "different", "loop",      "no_loop", "says",
                                "lacks", "surer",     "less_sure", "quicker"};
constexpr std::array kViews = {"guesses", "funnel", "inside", "notes",     "book",       "why",    "explore",
                               "whole",   "sample", "diff",   "attention", "embeddings", "weights"};

Expectation read_expectation(const Json& expect) {
  require_fields(expect, "\"expect\"", {"that", "words", "then", "else"});
  const std::string_view check = kChecks.at(named_field<std::size_t>(expect, "that", kChecks));
  if (field<std::vector<std::string>>(expect, "words", {}).empty() && (check == "says" || check == "lacks"))
    throw Error(R"("{}" needs "words".)", check);
  // A lesson must have something true to say, whichever way the model goes.
  return {.that = std::string(check),
          .words = optional_field<std::vector<std::string>>(expect, "words"),
          .then = field<std::string>(expect, "then"),
          .otherwise = field<std::string>(expect, "else")};
}

// Lessons are handed out, so a fallback gets only these fields. Token ids are text too, and stay behind.
Answer shown_part_of(const Answer& answer) {
  const PublicWords words =
      answer.is_from_client() ? public_words(answer) : PublicWords{answer.question.text, answer.prefill};
  Answer shown{
      .id = answer.id,
      .question = {.text = words.question, .thinking = answer.question.thinking, .raw = answer.question.raw},
      .prefill = words.prefill,
      .dials = answer.dials,
      .seed = answer.seed,
      .model = answer.model,
      .context = answer.context,
      .ending = answer.ending,
      .by_base_model = answer.by_base_model,
      .setup = std::make_shared<Setup>(),
      .tokens = answer.tokens};
  keep_only_public_settings(shown);
  return shown;
}

nlohmann::ordered_json fallback_record(const Answer& answer) {
  const Conversation alone{.title = "A lesson's fallback", .answers = {{answer.id, shown_part_of(answer)}}};
  return nlohmann::ordered_json::parse(
      write_conversation_file(alone, [](const Answer& whole) { return whole; }, {}));
}

Answer read_fallback(const Json& record) {
  const Conversation conversation = read_conversation_file(record, "\"fallback\"").conversation;
  if (!conversation.newest()) throw Error("\"fallback\" holds no answer.");
  return shown_part_of(conversation.at(*conversation.newest()));
}

// A picture travels inside the file, so that a lesson fetches nothing from anywhere.
void require_embedded_picture(std::string_view picture) {
  for (const char* kind : {"png", "jpeg", "gif", "webp", "svg+xml"}) {
    const std::string start = fmt::format("data:image/{};base64,", kind);
    if (picture.starts_with(start) && from_base64(std::string(picture.substr(start.size())))) return;
  }
  throw Error(R"("picture" must be a data URL of a PNG, JPEG, GIF, WebP or SVG file, in base64.)");
}

LessonBranch read_branch(const Json& branch) {
  require_fields(branch, "\"branch\"", {"step", "token", "text", "ends", "goes_on"});
  const LessonBranch read{.step = field<int>(branch, "step"),
                          .token = field<int>(branch, "token"),
                          .text = field<std::string>(branch, "text"),
                          .ends = field(branch, "ends", false),
                          .goes_on = field(branch, "goes_on", true)};
  if (read.token < 1) throw Error(R"(The "token" of a "branch" counts from 1.)");
  return read;
}

// An answer lasts only as long as its conversation, so a step cannot build on one from before a "new".
void require_answer_at(int number, std::span<const LessonStep> earlier, const LessonStep& step) {
  const auto starts_anew = [](const LessonStep& one) { return one.new_conversation == true; };
  if (number >= 1 && std::cmp_less_equal(number, earlier.size()) && !starts_anew(step)) {
    const LessonStep& named = earlier[number - 1];
    const bool asks = (named.ask && !named.ask->empty()) || named.again == true;
    if (asks && std::ranges::none_of(earlier.subspan(number), starts_anew)) return;
  }
  throw Error("It builds on step {}, which is no earlier step that asks in the same conversation.", number);
}

LessonStep read_step(const Json& json, std::span<const LessonStep> earlier) {
  using Texts = std::vector<std::string>;
  require_fields(
      json, "A step",
      {"say",    "new",      "dials",  "system", "book",     "ask",    "again",   "beside", "show", "point",
       "expect", "fallback", "notes",  "model",  "seed",     "raw",    "open",    "token",  "vote", "picture",
       "silent", "follows",  "branch", "aside",  "thinking", "larger", "predict", "explain"});
  LessonStep step{.say = field<std::string>(json, "say"),
                  .new_conversation = optional_field<bool>(json, "new"),
                  .dials = member(json, "dials"),
                  .book = member(json, "book"),
                  .system = optional_field<std::string>(json, "system"),
                  .ask = member(json, "ask").is_string() ? Texts{field<std::string>(json, "ask")}
                                                         : optional_field<Texts>(json, "ask"),
                  .again = optional_field<bool>(json, "again"),
                  .beside = optional_field<bool>(json, "beside"),
                  .point = optional_field<std::string>(json, "point"),
                  .notes = optional_field<std::string>(json, "notes"),
                  .model = optional_field<std::string>(json, "model"),
                  .seed = optional_field<std::int64_t>(json, "seed"),
                  .raw = optional_field<bool>(json, "raw"),
                  .thinking = optional_field<bool>(json, "thinking"),
                  .open = optional_field<std::string>(json, "open"),
                  .token = field_between(json, "token", 1, std::numeric_limits<int>::max()),
                  .vote = optional_field<bool>(json, "vote"),
                  .picture = optional_field<std::string>(json, "picture"),
                  .silent = optional_field<bool>(json, "silent"),
                  .follows = optional_field<int>(json, "follows"),
                  .aside = read_aside(member(json, "aside")),
                  .larger = optional_field<std::string>(json, "larger"),
                  .predict = optional_field<std::string>(json, "predict"),
                  .explain = optional_field<std::string>(json, "explain")};
  if (step.silent == true && (step.predict || step.explain))
    throw Error(R"(A "silent" step cannot ask the student to predict or to explain.)");
  if (const Json& branch = member(json, "branch"); !branch.is_null()) step.branch = read_branch(branch);
  if (step.branch) require_answer_at(step.branch->step, earlier, step);
  if (step.follows.value_or(0) != 0) require_answer_at(*step.follows, earlier, step);
  if (step.seed) choose_seed(step.seed);
  if (step.picture) require_embedded_picture(*step.picture);
  if (step.open && !step.open->starts_with("lab=") && !step.open->starts_with("view="))
    throw Error(R"("open" is the part of an address after the "#". It starts with "lab=" or "view=".)");
  read_dials(step.dials);
  require_fields(step.book, "\"book\"",
                 {"context", "answer_room", "take_notes", "send_notes", "notes_budget"});
  read_setup(step.book);
  if (!member(json, "show").is_null()) step.show = kViews.at(named_field<std::size_t>(json, "show", kViews));

  const std::size_t questions = step.ask ? step.ask->size() : 0;
  if (questions > 0 && step.again == true) throw Error(R"(A step takes "ask" or "again", not both.)");
  for (const char* name : {"beside", "vote", "branch", "aside"}) {
    if (questions != 1 && !member(json, name).is_null() && member(json, name) != false)
      throw Error(R"("{}" needs "ask" with exactly one question.)", name);
  }
  if (const Json& expect = member(json, "expect"); !expect.is_null()) {
    if (questions == 0 && step.again != true)
      throw Error(R"("expect" needs an answer to look at: give "ask" or "again".)");
    step.expect = read_expectation(expect);
  }
  if (const Json& fallback = member(json, "fallback"); !fallback.is_null())
    step.fallback = read_fallback(fallback);
  return step;
}

}  // namespace

bool is_lesson(const Json& file) {
  return member(file, "format") == kFormat;
}

Lesson read_lesson(const Json& file) {
  if (!is_lesson(file)) throw Error(R"(This is not a lesson: it lacks "format": "{}".)", kFormat);
  if (field<int>(file, "version") > kVersion)
    throw Error("It was written for a newer See It Think. Upgrade to open it.");
  require_fields(file, "A lesson",
                 {"format", "version", "title", "about", "needs_chat", "asked_as", "steps"});
  const Json& steps = list_field(file, "steps");
  if (steps.empty() || steps.size() > kMaxSteps) throw Error("A lesson needs 1 to {} steps.", kMaxSteps);

  Lesson lesson{.title = field<std::string>(file, "title"),
                .about = field<std::string>(file, "about", ""),
                .needs_chat = field(file, "needs_chat", false),
                .asked_as = field<std::string>(file, "asked_as", ""),
                .markdown = field<int>(file, "version") >= 2};
  for (const Json& step : steps) {
    try {
      lesson.steps.push_back(read_step(step, lesson.steps));
    } catch (const Error& refusal) {
      throw Error("Step {}: {}", lesson.steps.size() + 1, refusal.what());
    }
  }
  if (lesson.steps.back().silent == true) throw Error(R"(A lesson's last step cannot be "silent".)");
  return lesson;
}

std::string with_step(const std::optional<std::string>& text, const std::string& title, const Json& step) {
  using Ordered = nlohmann::ordered_json;  // The teacher's order of fields stays.
  Ordered lesson =
      text ? Ordered::parse(*text) : Ordered{{"format", kFormat}, {"version", kVersion}, {"title", title}};
  // A version 1 file stays one, since its words are no Markdown.
  if (lesson["version"] > 1) lesson["version"] = kVersion;
  for (const Json& one : step.is_array() ? step : Json::array({step}))
    lesson["steps"].push_back(Ordered::parse(dump(one)));
  std::string longer = lesson.dump(2) + "\n";
  read_lesson(parse_json(longer, "The lesson"));
  return longer;
}

std::string with_fallback(const std::string& text, int step, const Answer& answer) {
  if (!answer.ending) throw Error(Error::Kind::kConflict, "This answer is still being written.");
  auto lesson = nlohmann::ordered_json::parse(text);
  if (step < 0 || std::cmp_greater_equal(step, lesson["steps"].size()))
    throw Error("This lesson has {} steps, so no step {}.", lesson["steps"].size(), step);
  lesson["steps"][step]["fallback"] = fallback_record(answer);
  return lesson.dump(2) + "\n";
}

std::string without_hidden_text(const std::string& text) {
  const Lesson read = read_lesson(parse_json(text, "The lesson"));
  const auto before = nlohmann::ordered_json::parse(text);
  auto lesson = before;
  for (std::size_t step = 0; step < read.steps.size(); ++step) {
    if (const auto& fallback = read.steps[step].fallback)
      lesson["steps"][step]["fallback"] = fallback_record(*fallback);
  }
  return lesson == before ? text : lesson.dump(2) + "\n";
}

}  // namespace seeit
