#include "inspect/partial_inspector.h"

#include <cmath>

namespace seeit {
namespace {

std::optional<Range> if_known(const Range& range) {
  if (std::isnan(range.low)) return std::nullopt;
  const double exact = range.exact();
  return std::isnan(exact) ? range : Range{exact, exact};
}

PartialFunnel hidden_funnel(std::size_t guesses) {
  constexpr std::string_view kName = "Your client's own sampler";
  const Range unknown{kUnknown, kUnknown};
  return {{{.name = kName, .kept = unknown, .odds = std::vector(guesses, unknown)}}, kName};
}

}  // namespace

PartialInspection inspect_partly(const Moment& moment, const Dials& dials, const ModelInfo& info) {
  std::vector<Guess> guesses = moment.token->top;
  guesses.insert(guesses.end(), moment.token->more.begin(), moment.token->more.end());
  std::erase_if(guesses, [](const Guess& guess) { return std::isnan(guess.p); });
  if (guesses.empty()) throw Error("{} reported no guesses for this token.", info.abilities.label);
  std::vector<double> odds;
  double rest = 1;
  for (const Guess& guess : guesses) rest -= odds.emplace_back(guess.p);
  const PartialFunnel funnel = moment.hides_funnel && dials == moment.dials
                                   ? hidden_funnel(odds.size())
                                   : run_partial_funnel(odds, info.vocabulary, dials, info.abilities.orders);

  PartialInspection inspection{.position = moment.written.size(),
                               .vocabulary = info.vocabulary,
                               .as_written = dials == moment.dials,
                               .written = moment.token->id,
                               .rest_p = std::max(rest, 0.0)};
  if (!funnel.blind_from.empty()) inspection.blind_from = funnel.blind_from;
  for (const PartialFunnel::Step& step : funnel.steps) {
    // How many a stage keeps may rest on the vocabulary's size, which not every engine gives.
    const bool counted = info.vocabulary > 0 || step.kept.high <= static_cast<double>(guesses.size());
    inspection.stages.push_back(
        {.name = step.name, .kept = counted ? if_known(step.kept) : std::nullopt, .skipped = step.skipped});
  }
  for (std::size_t place = 0; place < guesses.size(); ++place) {
    const auto cut =
        std::ranges::find_if(funnel.steps, [&](const auto& step) { return step.odds[place].high == 0; });
    inspection.guesses.push_back(
        {.id = guesses[place].id,
         .text = guesses[place].label,
         .p = guesses[place].p,
         .p_after = if_known(funnel.steps.back().odds[place]),
         .cut_by = cut == funnel.steps.end() ? std::nullopt : std::optional(cut->name)});
    if (dials.has_the_format_of(moment.dials) &&
        std::ranges::count(moment.token->unfit, guesses[place].id) > 0)
      inspection.guesses.back().cut_by = "format";
  }
  return inspection;
}

}  // namespace seeit
