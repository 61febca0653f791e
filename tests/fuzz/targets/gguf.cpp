#include "engine/builtin/opened_model.h"
#include "fuzz/target.h"
#include "model/transformer.h"

// A file that opens must also tokenize, pack and run.
void seeit::fuzz::read(std::string_view input) {
  const fs::path path = scratch_folder() / "model.gguf";
  write_file(path, {input});
  const OpenedModel opened = open_model({.gguf = path}, {}, {}, {});
  const Tokenizer& tokenizer = opened.text.tokenizer;
  for (const TokenId id : tokenizer.encode_document(" the <|end|> cafe\u0301 12 \U0001F600\n"))
    tokenizer.label(id);

  ThreadPool pool(1);
  const ModelConfig& config = opened.checkpoint->config();
  fs::remove_all(scratch_folder() / "weights");
  const Transformer model(config, at_once(load_weights(*opened.checkpoint, opened.precision,
                                                       scratch_folder() / "weights", pool, {})));
  KvCache cache(config, opened.precision, 1 << 24);
  Sequence sequence;
  const TokenIds tokens = {0, 0};
  if (!cache.reserve(sequence, 2)) return;
  const Extension both{&sequence, tokens};
  std::vector<float> scores(tokens.size() * config.vocabulary);
  model.score(model.forward({&both, 1}, cache, pool), scores, pool);
}
