#include "inspect/lens_grid.h"

#include "inspect/reruns.h"
#include "model/attribution.h"
#include "sampling/candidates.h"
#include "support/job.h"

namespace seeit {

Task<LensGrid> follow_through_lens(Engine& engine, const TokenIds& tokens, TokenId followed, int positions) {
  const Transformer& model = require_model(engine);
  const std::size_t vocabulary = model.config().vocabulary;
  const auto end = static_cast<int>(tokens.size());
  LensGrid grid{.token = {followed, engine.tokenizer().label(followed)},
                .first = std::max(0, end - positions)};
  const std::shared_ptr<const Recording> recording =
      co_await record_from(engine, tokens, grid.first, Recording::Keeps::kResiduals);
  for (const TokenId id : std::span(tokens).subspan(grid.first))
    grid.texts.push_back(engine.tokenizer().label(id));
  constexpr int kAtOnce = 16;
  ThreadPool this_thread(1);
  std::vector<float> scores(kAtOnce * vocabulary);
  for (int layer = 0; layer < model.config().layers; ++layer) {
    grid.p.emplace_back();
    grid.rank.emplace_back();
    for (int first = grid.first; first < end; first += kAtOnce) {
      const int count = std::min(kAtOnce, end - first);
      std::vector<float> states;
      for (int position = first; position < first + count; ++position)
        std::ranges::copy(hidden_state_of(model, recording->row(HookPoint::kResidual, layer, position)),
                          std::back_inserter(states));
      model.score(states, scores, this_thread);
      for (int row = 0; row < count; ++row) {
        const Candidates all(std::span<const float>(scores).subspan(row * vocabulary, vocabulary));
        grid.p.back().push_back(all.p(followed));
        grid.rank.back().push_back(all.rank_of(followed));
      }
      co_await Job::give_way();
    }
  }
  co_return grid;
}

}  // namespace seeit
