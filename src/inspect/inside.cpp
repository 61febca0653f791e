#include "inspect/inside.h"

#include "inspect/embeddings.h"
#include "sampling/candidates.h"

namespace seeit {
namespace {

constexpr int kGuessesPerLayer = 3;

// Gives the first index to visit, and the one after the last.
std::pair<int, int> one_or_all(std::optional<int> chosen, int count, std::string_view what) {
  if (!chosen) return {0, count};
  if (*chosen < 0 || *chosen >= count)
    throw Error("There is no {} {}: they run from 0 to {}.", what, *chosen, count - 1);
  return {*chosen, *chosen + 1};
}

std::vector<LensCurve> curves_to_follow(const Candidates& last, TokenId written,
                                        const Vocabulary& tokenizer) {
  std::vector<int> ids = last.best(kGuessesPerLayer);
  if (std::ranges::count(ids, written) == 0) ids.push_back(written);
  std::vector<LensCurve> curves;
  curves.reserve(ids.size());
  for (const TokenId id : ids) curves.push_back({id, tokenizer.label(id), last.score(id)});
  return curves;
}

void add_what_came_in(Lens& lens, const Engine& engine, const TokenIds& ids) {
  constexpr std::size_t kShown = 4;
  lens.tokens_before = static_cast<int>(ids.size());
  for (const TokenId id : std::span(ids).last(std::min(ids.size(), kShown)))
    lens.before.push_back({id, engine.tokenizer().label(id)});
  lens.embedding = embedding_of(engine, ids.back());
}

std::vector<std::vector<double>> sharpest_shares(const Trace& trace) {
  std::vector<std::vector<double>> grid(trace.layers());
  for (int layer = 0; layer < trace.layers(); ++layer) {
    for (int head = 0; head < trace.heads(layer); ++head) {
      const std::span<const float> others = trace.shares(layer, head).subspan(1);
      grid[layer].push_back(others.empty() ? 0 : std::ranges::max(others));
    }
  }
  return grid;
}

}  // namespace

// lab 7 begin: The logit lens scores the state that each layer leaves
Task<Lens> look_through_lens(Engine& engine, const Moment& moment) {
  require_layers(engine);
  const TokenIds tokens = moment.following(moment.prompt);
  const Readout by_layer = co_await read(engine, {.prompt = tokens, .scores = kEveryScore, .layers = true});
  const TokenId written = moment.token->id;
  Lens lens{.token = {written, moment.token->label}};
  lens.curves = curves_to_follow(Candidates(by_layer.scores.back().of_token), written, engine.tokenizer());
  for (const Scores& scores : by_layer.scores) {
    const Candidates all(scores.of_token);
    std::vector<TokenOdds> top;
    for (const TokenId id : all.best(kGuessesPerLayer))
      top.push_back({.id = id, .text = engine.tokenizer().label(id), .p = all.p(id)});
    lens.layers.push_back({.top = std::move(top), .p = all.p(written), .rank = all.rank_of(written)});
    for (LensCurve& curve : lens.curves) {
      curve.p.push_back(all.p(curve.id));
      curve.rank.push_back(all.rank_of(curve.id));
    }
  }
  add_what_came_in(lens, engine, tokens);
  co_return lens;
}
// lab 7 end

AttentionShares look_at_attention(const Engine& engine, const Moment& moment, const Trace& trace,
                                  std::optional<int> layer, std::optional<int> head) {
  const auto [first_layer, end_layer] = one_or_all(layer, trace.layers(), "layer");
  int most_heads = 0;
  for (int each = 0; each < trace.layers(); ++each) most_heads = std::max(most_heads, trace.heads(each));
  const auto [first_head, end_head] = one_or_all(head, most_heads, "head");
  const TokenIds ids = moment.following(moment.prompt);
  std::vector<double> mean;
  int heads = 0;
  for (int in_layer = first_layer; in_layer < end_layer; ++in_layer) {
    for (int in_head = first_head; in_head < std::min(end_head, trace.heads(in_layer)); ++in_head, ++heads) {
      mean.resize(ids.size());
      for (std::size_t at = 0; const float share : trace.shares(in_layer, in_head)) mean[at++] += share;
    }
  }
  for (double& share : mean) share /= heads;
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  for (const TokenId id : ids) texts.push_back(engine.tokenizer().label(id));
  return {.layers = trace.layers(),
          .heads = most_heads,
          .texts = std::move(texts),
          .shares = mean,
          .sharpest = sharpest_shares(trace)};
}

}  // namespace seeit
