#pragma once

#include <array>
#include <functional>

#include "cases/case_file.h"
#include "engine/engine.h"

namespace seeit {

enum class CaseMatch : std::uint8_t { kContains, kEqual, kRegex };
constexpr std::array kMatchNames = {"contains", "equal", "regex"};
constexpr int kUsualCaseTokens = 64;

// A question, and what its answer should be.
struct TestCase {
  std::string text;
  std::optional<std::string> expected;
  std::optional<std::string> system;  // It takes the place of a version's.

  static TestCase from(const Case& row);
  bool operator==(const TestCase&) const = default;
};

struct CaseResult {
  std::string text;
  bool cut = false;               // It reached the length limit.
  std::optional<double> logprob;  // Of the expected answer.
  std::optional<std::string> error;
};

// Unset if nothing is expected. Spaces at the ends do not count. Throws if a pattern is no regular
// expression.
std::optional<bool> passes(const CaseResult& result, const TestCase& one, CaseMatch match);
// With `passed`.
Json to_json(const CaseResult& result, const TestCase& one, CaseMatch match);

struct CaseRun {
  std::optional<std::string> system;
  int max_tokens = kUsualCaseTokens;
};

// Answers each case at temperature 0, many at once, and hands the results on in order.
Task<> run_cases(Engine& engine, std::vector<TestCase> cases, CaseRun run,
                 std::function<void(std::size_t, const CaseResult&)> on_result);

}  // namespace seeit
