#include "api/json/why_json.h"
#include "cli/measure.h"
#include "cli/terminal.h"

namespace seeit::cli {
namespace {

void print_scores(const Json& result) {
  fmt::print("{:<20}{:>14}{:>8}  {}\n", "Token", "Odds", "Rank", "The favourite");
  for (const Json& token : result["tokens"]) {
    const bool lost = token["rank"].is_number() && token["rank"] != 1;
    fmt::print("{:<20}{:>14}{:>8}  {}\n", visible(token["text"].get<std::string>()),
               odds_text(token["logprob"]), token["rank"].is_null() ? "" : dump(token["rank"]),
               lost ? visible(token["top"][0]["text"].get<std::string>()) : "");
  }
  fmt::print("Together: {}, a logprob of {:.4f}\n", odds_text(result["logprob"]),
             result["logprob"].get<double>());
  if (result.contains("lead"))
    fmt::print("Its lead over the rival is {:+.4f}\n", result["lead"].get<double>());
}

}  // namespace

void score(const MeasureOptions& options) {
  run_measure(options, {.writes_answer = false}, [&] {
    const std::shared_ptr<Engine> engine = engine_for(options);
    const auto run = [&options, engine](const Json& fields) -> Task<Json> {
      co_return to_json(co_await seeit::score(*engine, question_of(fields, options),
                                              optional_field<std::string>(fields, "answer"), options.rival));
    };
    Measure measure{engine, run, print_scores, "tokens", {"id", "text", "p", "logprob", "rank"}};
    if (options.rival) measure.columns.push_back("lead");
    return measure;
  });
}

}  // namespace seeit::cli
