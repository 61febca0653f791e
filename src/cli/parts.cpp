// seeit where and seeit patch.
#include <algorithm>

#include "api/json/parts_json.h"
#include "cli/measure.h"
#include "cli/terminal.h"

namespace seeit::cli {
namespace {

constexpr std::size_t kShownParts = 12;

std::string signed_text(const Json& number) {
  return number.is_number() ? fmt::format("{:+.3f}", number.get<double>()) : "";
}

template <class Study>
Task<Json> finished(Study& study, const Engine& engine) {
  const ProgressLine line;
  while (co_await study.step()) ProgressLine::show(fmt::format("{:.0f}%", 100 * study.progress()));
  co_return to_json(study, engine.tokenizer());
}

void print_where(const Json& result) {
  print_standing(result);
  const char* figure = result["lead"].is_null() ? "logprob" : "lead";
  const auto loss = [&](const Json& part) {
    const Json& off = part[std::string(figure) + "_off"];
    return off.is_number() ? result[figure].get<double>() - off.get<double>() : 0;
  };
  const auto table = [&](const char* title, const auto& size_of) {
    std::vector<Json> parts = result["parts"];
    std::ranges::stable_sort(parts, std::greater{},
                             [&](const Json& part) { return std::abs(size_of(part)); });
    fmt::print("\n{:<22}{:>9}{:>16}{:>12}\n", title, "Direct", "Odds when off",
               result["lead"].is_null() ? "" : "Lead");
    for (const Json& part : std::span(parts).first(std::min(parts.size(), kShownParts))) {
      fmt::print("{:<22}{:>9}{:>16}{:>12}\n", part["part"].get<std::string>(), signed_text(part["direct"]),
                 odds_text(part["logprob_off"]), signed_text(part["lead_off"]));
    }
  };
  table("By direct share", [](const Json& part) { return part["direct"].get<double>(); });
  table("By switching off", loss);
  fmt::print("--csv and --json have all {}.\n", result["parts"].size());
}

void print_patch(const Json& result) {
  constexpr std::size_t kLabelBytes = 7;
  print_standing(result);
  fmt::print("The other prompt gives a lead of {}. These are the leads with its state copied in.\n",
             signed_text(result["lead_other"]));
  for (std::size_t position = 0; position < result["partners"].size(); ++position) {
    if (result["partners"][position].is_null())
      fmt::print("Token {}, {}, has no partner.\n", position,
                 visible(result["tokens"][position].get<std::string>()));
  }
  std::map<int, std::string> rows;
  for (const Json& cell : result["cells"]) {
    if (cell["position"] < result["first_difference"] && !cell.contains("head")) continue;
    const std::string label = cell.contains("head")
                                  ? "head " + dump(cell["head"])
                                  : result["tokens"][cell["position"].get<int>()].get<std::string>();
    if (cell["layer"] == 0) rows[-1] += fmt::format("{:>9}", visible(whole_characters(label, kLabelBytes)));
    rows[cell["layer"]] += fmt::format("{:>+9.2f}", cell["lead"].get<double>());
  }
  for (const auto& [layer, row] : rows)
    fmt::print("{:>5}{}\n", layer < 0 ? "Layer" : std::to_string(layer), row);
}

}  // namespace

void where(const MeasureOptions& options) {
  run_measure(options, {}, [&] {
    const std::shared_ptr<Engine> engine = engine_for(options);
    const auto run = [&options, engine](const Json& fields) -> Task<Json> {
      Where study(*engine, co_await subject_of(*engine, fields, options));
      co_return co_await finished(study, *engine);
    };
    return Measure{engine, run, print_where, "parts", {"part", "direct", "logprob_off", "lead_off"}};
  });
}

void patch(const MeasureOptions& options) {
  run_measure(options, {.compares = true}, [&] {
    const std::shared_ptr<Engine> engine = engine_for(options);
    const auto run = [&options, engine](const Json& fields) -> Task<Json> {
      const auto from = optional_field<std::string>(fields, "other_text");
      if (!from) throw Error("Give the other prompt with --from.");
      const Subject subject = co_await subject_of(*engine, fields, options);
      Patch study(*engine, subject, other_lead_up(*engine, subject, *from), options.heads_at);
      co_return co_await finished(study, *engine);
    };
    return Measure{
        engine, run, print_patch, "cells", {"layer", options.heads_at ? "head" : "position", "lead"}};
  });
}

}  // namespace seeit::cli
