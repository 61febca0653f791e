#include "inspect/explorer.h"

#include <algorithm>

namespace seeit {
namespace {

constexpr std::size_t kPathsPerRound = 4;
constexpr std::size_t kChildren = 3;
constexpr double kLeastChildOdds = 0.03;

struct Node : ExploredToken {
  TokenIds path;
  bool open = false;  // The model has yet to be asked what follows it.
};

}  // namespace

Task<Exploration> explore(Engine& engine, const Moment& moment, int rounds) {
  if (rounds < 1 || rounds > kMaxExploreRounds)
    throw Error("rounds must be from 1 to {}.", kMaxExploreRounds);
  const ModelInfo& info = engine.info();
  if (!info.abilities.goes_on)
    throw Error("{} cannot go on from the middle of an answer.", info.abilities.label);
  std::vector<Node> nodes;
  const auto grow = [&](std::optional<std::size_t> parent, const Token& token) {
    for (std::size_t place = 0; place < std::min(token.top.size(), parent ? kChildren : token.top.size());
         ++place) {
      const Guess& guess = token.top[place];
      if (place > 0 && guess.p < (parent ? kLeastChildOdds : kLeastChildOdds / 3)) break;
      const bool ends = std::ranges::count(info.end_tokens, guess.id) > 0 ||
                        (!info.abilities.lists_end_tokens && engine.tokenizer().is_special(guess.id));
      Node node{{.parent = parent,
                 .id = guess.id,
                 .text = guess.label,
                 .p = guess.p,
                 .p_path = guess.p * (parent ? nodes[*parent].p_path : 1),
                 .ends = ends},
                parent ? nodes[*parent].path : moment.following(moment.prompt)};
      node.path.push_back(guess.id);
      node.open = !node.ends && std::ssize(node.path) < info.context;
      nodes.push_back(std::move(node));
    }
  };

  grow(std::nullopt, *moment.token);
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      if (nodes[index].open) open.push_back(index);
    }
    std::ranges::stable_sort(open, std::greater{}, [&](std::size_t index) { return nodes[index].p_path; });
    open.resize(std::min(open.size(), kPathsPerRound));

    std::vector<Reading> batch;
    batch.reserve(open.size());
    for (const std::size_t index : open) batch.push_back({.prompt = nodes[index].path, .odds = true});
    const std::vector<Readout> next = co_await engine.read(std::move(batch));
    for (std::size_t i = 0; i < open.size(); ++i) {
      nodes[open[i]].open = false;
      if (!next[i].tokens.empty()) grow(open[i], next[i].tokens[0]);
    }
  }
  co_return Exploration{{nodes.begin(), nodes.end()}};
}

}  // namespace seeit
