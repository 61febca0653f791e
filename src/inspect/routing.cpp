#include "inspect/routing.h"

#include "inspect/reruns.h"

namespace seeit {
namespace {

using ExpertShares = std::map<ModelPart, double>;

// Gives the share of these tokens that each expert took.
ExpertShares shares_in(std::span<const TokenRouting> tokens) {
  ExpertShares shares;
  for (const TokenRouting& layers : tokens) {
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
      for (const ChosenExpert& chosen : layers[layer])
        shares[{ModelPart::Kind::kExpert, layer, chosen.expert}] += 1 / static_cast<double>(tokens.size());
    }
  }
  return shares;
}

// The first token is left out, since models treat it as a place to rest, whatever it is.
Task<Routing> route_text(Engine& engine, const std::string& text) {
  const TokenIds tokens = engine.tokenizer().encode_plain(text);
  if (std::ssize(tokens) < RoutingContrast::kLeastTokens ||
      std::ssize(tokens) > RoutingContrast::kMostTokens) {
    throw Error("Each text needs {} to {} tokens, and one has {}.", RoutingContrast::kLeastTokens,
                RoutingContrast::kMostTokens, tokens.size());
  }
  co_return co_await route(engine, tokens, 1);
}

}  // namespace

void require_experts(const Engine& engine) {
  require_model(engine);
  if (engine.info().experts.count == 0) {
    throw Error(
        "{} has no experts. A small model that has them is ibm-granite/granite-3.1-1b-a400m-instruct.",
        engine.info().name);
  }
}

Task<Routing> route(Engine& engine, const TokenIds& tokens, int first) {
  require_experts(engine);
  const std::shared_ptr<const Recording> recording =
      co_await record_from(engine, tokens, first, Recording::Keeps::kRouting);
  Routing routing(tokens.size() - first, TokenRouting(engine.info().layers));
  for (int position = first; TokenRouting& layers : routing) {
    for (int layer = 0; std::vector<ChosenExpert>& chosen : layers) {
      const std::span<const float> weights = recording->row(HookPoint::kRouting, layer++, position);
      for (int expert = 0; expert < std::ssize(weights); ++expert) {
        if (weights[expert] != 0) chosen.push_back({expert, weights[expert]});
      }
      std::ranges::stable_sort(chosen, std::greater{}, &ChosenExpert::weight);
    }
    ++position;
  }
  co_return routing;
}

Task<RoutingContrast> contrast_routing(Engine& engine, const std::string& first, const std::string& second) {
  const Routing ours = co_await route_text(engine, first);
  const Routing theirs = co_await route_text(engine, second);
  const auto start = [](const Routing& text) { return shares_in(std::span(text).first(text.size() / 2)); };
  const auto rest = [](const Routing& text) { return shares_in(std::span(text).subspan(text.size() / 2)); };

  RoutingContrast contrast;
  ExpertShares their_start = start(theirs);
  for (double widest = -1; const auto& [expert, share] : start(ours)) {
    if (share - their_start[expert] > widest)
      std::tie(contrast.keenest, widest) = std::pair(expert, share - their_start[expert]);
  }
  contrast.share_of_first = rest(ours)[contrast.keenest];
  contrast.share_of_second = rest(theirs)[contrast.keenest];

  const ExpertShares their_all = shares_in(theirs);
  double all = 0;
  for (const auto& [expert, share] : shares_in(ours)) {
    all += share;
    if (their_all.contains(expert)) contrast.shared += share;
  }
  if (all > 0) contrast.shared /= all;
  co_return contrast;
}

}  // namespace seeit
