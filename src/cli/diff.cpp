#include <cmath>

#include "api/json/why_json.h"
#include "book/asking.h"
#include "cli/measure.h"
#include "cli/terminal.h"

namespace seeit::cli {
namespace {

void print_diff(const Json& result) {
  const auto favourite = [](const Json& guesses) { return visible(guesses[0]["text"].get<std::string>()); };
  fmt::print("{:<20}{:>8}{:>8}{:>9}  {}\n", "Token", "Odds", "Other", "KL", "The favourite changes");
  for (const Json& token : result["tokens"]) {
    fmt::print("{:<20}{:>8}{:>8}{:>9}  {}\n", visible(token["text"].get<std::string>()), percent(token["p"]),
               percent(token["p_other"]),
               token["kl"].is_null() ? "" : fmt::format("{:.4f}", token["kl"].get<double>()),
               token["favourite_changes"] == true
                   ? favourite(token["top"]) + " → " + favourite(token["top_other"])
                   : "");
  }
  const double divergence = result["mean_kl"];
  fmt::print("Together: {}, and {} for the other. {}\n", odds_text(result["logprob"]),
             odds_text(result["logprob_other"]),
             std::isnan(divergence) ? "The vocabularies differ, so there is no KL."
                                    : fmt::format("The mean KL is {:.4f}.", divergence));
}

Task<Json> compare(Engine& engine, Engine& other, const Json& fields, const MeasureOptions& options) {
  const Subject subject = co_await subject_of(engine, fields, options);
  Question changed = subject.book.question;
  changed.text = other_text_for(subject, optional_field<std::string>(fields, "other_text"));
  if (auto system = optional_field<std::string>(fields, "other_system")) changed.system = std::move(system);
  const TokenIds prompt = prompt_with(subject.book, std::move(changed), other);
  Json result = to_json(co_await seeit::diff(engine, subject, other, prompt),
                        text_of(subject.selection, engine.tokenizer()));
  result["other"] = to_json(variant_of(other.info()));
  co_return result;
}

}  // namespace

void diff(const MeasureOptions& options) {
  run_measure(options, {.compares = true}, [&] {
    const std::shared_ptr<Engine> engine = engine_for(options);
    std::shared_ptr<Engine> other = engine;
    if (options.other_model || options.other_precision) {
      ModelOptions changed = options.model;
      changed.name = options.other_model.value_or(changed.name);
      if (options.other_precision) changed.engine.precision = options.other_precision;
      other = load_builtin(changed, terminal_progress());
    }
    // Another model has other parts, so it gets no edits unless some are named.
    other = with_edits(
        other, options.other_edits.any() || options.other_model ? options.other_edits : options.edits);
    return Measure{
        engine,
        [&options, engine, other](const Json& fields) { return compare(*engine, *other, fields, options); },
        print_diff,
        "tokens",
        {"text", "p", "p_other", "kl", "favourite_changes"}};
  });
}

}  // namespace seeit::cli
