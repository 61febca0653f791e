#include "cases/run_cases.h"

#include <deque>

#include "book/asking.h"
#include "engine/complete.h"
#include "inspect/scoring.h"
#include "support/or_else.h"
#include "text/script_pattern.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kTimeToMatch{200};
constexpr std::size_t kCasesAtOnce = 32;

// One case on its way through the model. Its two requests share the prompt's passes.
class RunningCase {
 public:
  RunningCase(Engine& engine, const TestCase& one, const CaseRun& run, bool stays_in_cache)
      : engine_(engine) {
    try {
      start(one, run, stays_in_cache);
    } catch (const Error& refusal) {
      refusal_ = refusal.what();
    }
  }

  Task<CaseResult> finish() {
    if (refusal_) co_return {.error = refusal_};
    const Completion written = co_await writing_->get();
    CaseResult result{.text = written.ending.text, .cut = written.ending.stop != Stop::kEnd};
    if (scoring_) {
      result.logprob = logprob_of((co_await scoring_->get()).tokens);
    } else if (!expected_.empty() && engine_.reads().text_odds) {
      result.logprob = logprob_of(co_await score_after(engine_, prompt_, expected_));
    }
    co_return result;
  }

 private:
  void start(const TestCase& one, const CaseRun& run, bool stays_in_cache) {
    const bool chats = engine_.info().chats;
    Book book{.question = {.text = one.text, .system = one.system ? one.system : run.system}};
    if (book.question.system == "") book.question.system.reset();
    // A base model reads " Paris" as one token, so the space between the two goes with the answer.
    if (!chats) book.question.text.resize(one.text.find_last_not_of(' ') + 1);
    prompt_ = prompt_for(book, {}, text_of(engine_)).ids;
    if (one.expected)
      expected_ =
          engine_.tokenizer().encode_plain(one.text.substr(book.question.text.size()) + *one.expected);
    const Request request{.prompt = prompt_,
                          .dials = {.max_tokens = run.max_tokens},
                          .background = true,
                          .trial = !stays_in_cache};
    writing_.emplace(engine_, request);
    if (expected_.empty() || engine_.model() == nullptr) return;
    scoring_.emplace(engine_, Request{.prompt = prompt_,
                                      .forced = expected_,
                                      .ends_after_forced = true,
                                      .background = true,
                                      .trial = true});
  }

  Engine& engine_;
  TokenIds prompt_;
  TokenIds expected_;
  std::optional<PendingCompletion> writing_;
  std::optional<PendingCompletion> scoring_;
  std::optional<std::string> refusal_;
};

}  // namespace

TestCase TestCase::from(const Case& row) {
  return {field<std::string>(row.fields, "text"), optional_field<std::string>(row.fields, "answer"),
          optional_field<std::string>(row.fields, "system")};
}

std::optional<bool> passes(const CaseResult& result, const TestCase& one, CaseMatch match) {
  if (result.error) return false;
  if (!one.expected) return std::nullopt;
  // An accent may be saved as a character of its own.
  const std::string text = normalize(trim(result.text), NormalForm::kNfc);
  const std::string expected = normalize(trim(*one.expected), NormalForm::kNfc);
  if (match == CaseMatch::kContains) return text.find(expected) != std::string::npos;
  if (match == CaseMatch::kEqual) return !result.cut && text == expected;
  const ScriptPattern pattern = ScriptPattern::from(*one.expected);
  try {
    pattern.require_sound();
  } catch (const Error& fault) {
    throw Error("{} is no regular expression ({}).", excerpt(*one.expected), fault.what());
  }
  const ScriptPattern::Search search = pattern.search(text, kTimeToMatch);
  if (search.gave_up)
    throw Error("{} takes too long to search for. Make it simpler.", excerpt(*one.expected));
  return search.match.has_value();
}

Json to_json(const CaseResult& result, const TestCase& one, CaseMatch match) {
  Json json = {{"text", result.text},
               {"cut", result.cut},
               {"passed", false},
               {"logprob", match == CaseMatch::kRegex ? Json() : or_null(result.logprob)},
               {"error", or_null(result.error)}};
  try {
    json["passed"] = or_null(passes(result, one, match));
  } catch (const Error& fault) {
    json["error"] = fault.what();
  }
  return json;
}

Task<> run_cases(Engine& engine, std::vector<TestCase> cases, CaseRun run,
                 std::function<void(std::size_t, const CaseResult&)> on_result) {
  // A server may be shared or paid for, so it gets one request at a time.
  const std::size_t at_once = engine.model() != nullptr ? kCasesAtOnce : 1;
  std::deque<RunningCase> running;
  for (std::size_t done = 0; done < cases.size(); ++done, running.pop_front()) {
    // The first stays in the cache, so that the others find its system prompt there.
    for (std::size_t next = done + running.size(); next < cases.size() && running.size() < at_once; ++next)
      running.emplace_back(engine, cases[next], run, /*stays_in_cache=*/next == 0);
    on_result(done, co_await OrElse(running.front().finish(), [](const std::exception& failure) {
                return CaseResult{.error = explain(failure)};
              }));
  }
}

}  // namespace seeit
