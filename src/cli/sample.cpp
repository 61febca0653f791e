#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <limits>

#include "book/asking.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "conversation/answer_json.h"
#include "sampling/dials_json.h"
#include "sampling/funnel.h"
#include "support/files.h"

namespace seeit::cli {
namespace {

constexpr int kPrintedSurvivors = 20;
constexpr double kLargestScore = 1e30;

std::vector<float> scores_from(const Json& json) {
  if (!json.is_array() || json.empty())
    throw Error("It must be a JSON array with a score for each token id.");
  std::vector<float> scores;
  for (const Json& value : json) {
    if (value.is_null()) {  // JSON has no minus infinity.
      scores.push_back(-std::numeric_limits<float>::infinity());
    } else if (value.is_number() && value.get<double>() <= kLargestScore) {
      scores.push_back(value.get<double>() < -kLargestScore ? -std::numeric_limits<float>::infinity()
                                                            : value.get<float>());
    } else {
      throw Error("The score of token {} must be a number up to {}, or null for a ban, not {}.",
                  scores.size(), kLargestScore, excerpt(value));
    }
  }
  return scores;
}

std::vector<float> read_scores(const std::string& path) {
  // Python writes a masked score as -Infinity, which JSON does not allow.
  const std::string text = boost::algorithm::replace_all_copy(read_text_file(path), "-Infinity", "null");
  const Json json = parse_json(text, path);
  try {
    return scores_from(json);
  } catch (const Error& refusal) {
    throw Error("{}: {}", path, refusal.what());
  }
}

void check(const SampleOptions& options, int vocabulary) {
  require_known_tokens(options.dials, vocabulary);
  for (const TokenId id : options.history) {
    if (id < 0 || id >= vocabulary)
      throw Error("--history has token {}, but ids run from 0 to {}.", id, vocabulary - 1);
  }
  if (options.prompt_length > options.history.size())
    throw Error("--prompt-length is longer than --history.");
  if (options.dials.guided() && options.negative_scores_file.empty()) {
    throw Error("--cfg-scale needs the negative prompt's scores. Give them with --negative-scores FILE.");
  }
  if (options.dials.dry_sequence_breakers != Dials{}.dry_sequence_breakers &&
      !options.dials.dry_sequence_breakers.empty()) {
    throw Error("Scores come with no vocabulary, so give DRY's breakers as ids, with --dry-breaker-ids.");
  }
  if (options.dials.has_format() || options.dials.bans_text())
    throw Error(
        "Scores come with no vocabulary, so a format or a banned text cannot act on them. Use seeit ask.");
  if (options.mirostat_mu && !std::isfinite(*options.mirostat_mu))
    throw Error("--mirostat-mu must be a finite number.");
}

void print_funnel(const Funnel& funnel, const FunnelInput& input) {
  fmt::print("{:<12} {:>8}\n", "scores", input.scores.size());
  for (const StageReport& stage : funnel.stages)
    fmt::print("{:<12} {:>8}  {}\n", stage.name, stage.kept, stage.skipped);
  const Candidates all(input.scores);
  fmt::print("\n{:>8} {:>8} {:>8}\n", "id", "before", "after");
  for (const int index : funnel.survivors.best(kPrintedSurvivors)) {
    const TokenId id = funnel.survivors.id(index);
    fmt::print("{:>8} {:>8} {:>8}\n", id, percent(all.p(all.find(id).value_or(0))), percent(funnel.p(id)));
  }
  if (const int more = funnel.survivors.size() - kPrintedSurvivors; more > 0)
    fmt::print("and {} more\n", more);
  fmt::print("\nPicked {}.\n", funnel.pick);
}

}  // namespace

void sample(const SampleOptions& options) {
  const std::vector<float> scores = read_scores(options.scores_file);
  check(options, static_cast<int>(scores.size()));
  const std::vector<float> negative_scores =
      options.dials.guided() ? read_scores(options.negative_scores_file) : std::vector<float>();
  Breakers breakers;
  for (const TokenId id : options.breaker_ids) breakers.emplace(id, TokenIds{});

  const std::uint32_t seed = choose_seed(options.seed);
  const FunnelInput input{.scores = scores,
                          .dials = options.dials,
                          .history = options.history,
                          .prompt_length = options.prompt_length,
                          .negative_scores = negative_scores,
                          .breakers = &breakers,
                          .state = {options.mirostat_mu, options.adaptive_mean},
                          .rolls = rolls_for(seed, options.history.size() - options.prompt_length)};
  const Funnel funnel = run_funnel(input);
  if (!options.json) return print_funnel(funnel, input);

  const SamplerState after = state_after(input, funnel, funnel.pick);
  Json json = {{"pick", funnel.pick},
               {"roll", input.rolls.dice},
               {"seed", seed},
               {"mirostat_mu", or_null(after.mirostat_mu)},
               {"adaptive_mean", or_null(after.adaptive_mean)}};
  for (const StageReport& stage : funnel.stages) json["stages"].push_back(to_json(stage));
  Json& odds = json["odds"];
  for (const int index : funnel.survivors.best(funnel.survivors.size())) {
    odds.push_back({{"id", funnel.survivors.id(index)}, {"p", funnel.survivors.p(index)}});
  }
  fmt::print("{}\n", dump(json));
}

}  // namespace seeit::cli
