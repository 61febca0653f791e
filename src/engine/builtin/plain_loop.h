#pragma once

#include "engine/engine.h"
#include "model/transformer.h"

namespace seeit {

// The generation loop for one answer alone, in a form that lab 4 can show. Of the request it reads the
// prompt, the seed and the dials, apart from CFG, DRY's breakers and stop strings. Scheduler and Generation
// do the same for many answers at once, and a test holds the two equal.
TokenIds plain_generate(const Transformer& model, KvCache& cache, ThreadPool& pool, const Request& request,
                        TokenId end_token);

}  // namespace seeit
