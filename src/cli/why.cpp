#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <boost/scope/defer.hpp>
#include <cmath>

#include "api/json/why_json.h"
#include "cli/measure.h"
#include "cli/terminal.h"

namespace seeit::cli {
namespace {

constexpr std::size_t kShownPieces = 20;
constexpr std::size_t kShownBytes = 70;

std::string shortened(const Json& text) {
  const auto& whole = text.get_ref<const std::string&>();
  return harmless(whole_characters(whole, kShownBytes)) + (whole.size() > kShownBytes ? "…" : "");
}

std::string verdict_text(const Json& result) {
  const Json& verdict = result["verdict"];
  std::vector<std::string> quoted;
  Json without;
  for (const Json& piece : result["pieces"]) {
    if (std::ranges::count(verdict["pieces"], piece["id"]) == 0) continue;
    quoted.push_back(fmt::format("“{}”", shortened(piece["text"])));
    without = piece["logprob_without"];
  }
  const std::string bare = odds_text(result["logprob_bare"]);
  if (verdict["kind"] == "needs")
    return fmt::format("Without {}, this falls from {} to {}.", quoted.at(0), odds_text(result["logprob"]),
                       odds_text(without));
  if (verdict["kind"] == "any_of")
    return fmt::format("The book says it more than once, and each is enough: {}.", fmt::join(quoted, ", "));
  if (verdict["kind"] == "weights")
    return fmt::format("It came from the weights: with nothing but the question, its odds are {}.", bare);
  return "No one sentence decides it. Many add a little.";
}

void print_why(const Json& result) {
  fmt::print("“{}”: {}\n", harmless(result["answer"].get<std::string>()), odds_text(result["logprob"]));
  if (!result["verdict"].is_null()) fmt::print("{}\n", verdict_text(result));
  std::vector<Json> pieces = result["pieces"];
  std::ranges::stable_sort(pieces, {}, [](const Json& piece) {
    const double without = piece["logprob_without"];
    return std::pair(piece["frame"] == true, std::isnan(without) ? 0 : without);
  });
  fmt::print("\n{:>14}{:>14}  {:<10}{}\n", "Without it", "With it alone", "Part", "Text");
  for (const Json& piece : std::span(pieces).first(std::min(pieces.size(), kShownPieces))) {
    fmt::print("{:>14}{:>14}  {:<10}{}\n", odds_text(piece["logprob_without"]),
               odds_text(piece["logprob_alone"]), piece["part"].get<std::string>(), shortened(piece["text"]));
  }
  if (pieces.size() > kShownPieces) fmt::print("--csv and --json have all {}.\n", pieces.size());
}

// One line of standard error that is written over, if a person is reading it.
void show_progress(std::string_view text) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1B[K{}", text);
}

Task<Json> investigate(Engine& engine, const Json& fields, const MeasureOptions& options) {
  const auto answer = optional_field<std::string>(fields, "answer");
  const boost::scope::defer_guard clear_the_line([] { show_progress(""); });
  if (!answer) show_progress("Writing the answer");
  Why why(engine, co_await subject_of(engine, question_of(fields, options), answer, options.max_tokens),
          options.by == "word" ? Grain::kWord : Grain::kSentence);
  show_progress(fmt::format("Reading the prompt, and then {} changes to it", why.measurements_left()));
  while (co_await why.step()) {
    show_progress(
        fmt::format("{:.0f}%{}", 100 * why.progress(),
                    why.ms_left() > 0 ? fmt::format(", about {:.0f} s left", why.ms_left() / 1000) : ""));
  }
  co_return to_json(why, engine.tokenizer());
}

}  // namespace

void why(const MeasureOptions& options) {
  run_measure(options, {}, [&] {
    const std::shared_ptr<Engine> engine = load_builtin(options.model, terminal_progress());
    return Measure{engine,
                   [&options, engine](const Json& fields) { return investigate(*engine, fields, options); },
                   print_why,
                   "pieces",
                   {"part", "text", "logprob_without", "logprob_alone", "answer", "logprob"}};
  });
}

}  // namespace seeit::cli
