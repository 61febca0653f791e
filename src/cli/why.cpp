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

// With a rival, the lead stands in the place of the odds.
std::string figure_text(const Json& holder, const std::string& ending) {
  const Json& lead = member(holder, "lead" + ending);
  return lead.is_number() ? fmt::format("a lead of {:+.1f}", lead.get<double>())
                          : odds_text(holder["logprob" + ending]);
}

std::string verdict_text(const Json& result) {
  const Json& verdict = result["verdict"];
  std::vector<std::string> quoted;
  Json without;
  for (const Json& piece : result["pieces"]) {
    if (std::ranges::count(verdict["pieces"], piece["id"]) == 0) continue;
    quoted.push_back(fmt::format("“{}”", shortened(piece["text"])));
    without = piece;
  }
  const std::string bare = figure_text(result, "_bare");
  if (verdict["kind"] == "needs")
    return fmt::format("Without {}, this falls from {} to {}.", quoted.at(0), figure_text(result, ""),
                       figure_text(without, "_without"));
  if (verdict["kind"] == "any_of")
    return fmt::format("The book says it more than once, and each is enough: {}.", fmt::join(quoted, ", "));
  if (verdict["kind"] == "weights")
    return fmt::format("It came from the weights: with nothing but the question, {} {}.",
                       result.contains("rival") ? "it has" : "its odds are", bare);
  return "No one sentence decides it. Many add a little.";
}

void print_why(const Json& result) {
  print_standing(result);
  if (!result["verdict"].is_null()) fmt::print("{}\n", verdict_text(result));
  std::vector<Json> pieces = result["pieces"];
  std::ranges::stable_sort(pieces, {}, [](const Json& piece) {
    const double without = piece[piece.contains("lead_without") ? "lead_without" : "logprob_without"];
    return std::pair(piece["frame"] == true, std::isnan(without) ? 0 : without);
  });
  fmt::print("\n{:>16}{:>16}  {:<10}{}\n", "Without it", "With it alone", "Part", "Text");
  for (const Json& piece : std::span(pieces).first(std::min(pieces.size(), kShownPieces))) {
    fmt::print("{:>16}{:>16}  {:<10}{}\n", figure_text(piece, "_without"), figure_text(piece, "_alone"),
               piece["part"].get<std::string>(), shortened(piece["text"]));
  }
  if (pieces.size() > kShownPieces) fmt::print("--csv and --json have all {}.\n", pieces.size());
}

Task<Json> investigate(Engine& engine, const Json& fields, const MeasureOptions& options) {
  const ProgressLine line;
  if (fields["answer"].is_null()) ProgressLine::show("Writing the answer");
  Why why(engine, co_await subject_of(engine, fields, options),
          options.by == "word" ? Grain::kWord : Grain::kSentence);
  ProgressLine::show(fmt::format("Reading the prompt, and then {} changes to it", why.measurements_left()));
  while (co_await why.step()) {
    ProgressLine::show(
        fmt::format("{:.0f}%{}", 100 * why.progress(),
                    why.ms_left() > 0 ? fmt::format(", about {:.0f} s left", why.ms_left() / 1000) : ""));
  }
  co_return to_json(why, engine.tokenizer());
}

}  // namespace

void why(const MeasureOptions& options) {
  run_measure(options, {}, [&] {
    const std::shared_ptr<Engine> engine = engine_for(options);
    Measure measure{engine,
                    [&options, engine](const Json& fields) { return investigate(*engine, fields, options); },
                    print_why,
                    "pieces",
                    {"part", "text", "logprob_without", "logprob_alone", "answer", "logprob"}};
    if (options.rival)
      measure.columns.insert(measure.columns.end(), {"lead_without", "lead_alone", "rival", "lead"});
    return measure;
  });
}

}  // namespace seeit::cli
