#include "engine/builtin/plain_loop.h"

#include "sampling/funnel.h"

namespace seeit {

// lab 4 begin: The generation loop
TokenIds plain_generate(const Transformer& model, KvCache& cache, ThreadPool& pool, const Request& request,
                        TokenId end_token) {
  Sequence seen;  // The tokens that the model has read, with their keys and values in the KV cache.
  TokenIds unseen = request.prompt;
  TokenIds answer;
  SamplerState state;
  std::vector<float> scores(model.config().vocabulary);

  while (std::ssize(answer) < request.dials.max_tokens) {
    // Run the new tokens through the layers. In the first round, the prefill, they are the whole prompt.
    // In each later round, a decode, there is only one.
    if (!cache.reserve(seen, static_cast<int>(unseen.size()))) throw Error("The KV cache is full.");
    const Extension extension{.sequence = &seen, .tokens = unseen};
    const std::vector<float> hidden = model.forward({&extension, 1}, cache, pool);

    // What the last token has become gives a score to every token of the vocabulary.
    model.score(std::span(hidden).last(model.config().width), scores, pool);

    // The dials and the dice pick one of them.
    const FunnelInput input{.scores = scores,
                            .dials = request.dials,
                            .history = seen.tokens,
                            .prompt_length = request.prompt.size(),
                            .state = state,
                            .rolls = rolls_for(request.seed, answer.size())};
    const Funnel funnel = run_funnel(input);
    state = state_after(input, funnel, funnel.pick);

    // The pick joins the text, and the next round starts from it.
    answer.push_back(funnel.pick);
    if (funnel.pick == end_token) break;
    unseen = {funnel.pick};
  }
  return answer;
}
// lab 4 end

}  // namespace seeit
