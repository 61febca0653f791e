// Our stages against llama.cpp's own, alone and chained.
#include <gguf.h>
#include <gtest/gtest.h>

#include <map>

#include "fixtures/llama_chain.h"
#include "fixtures/real_shaped_scores.h"
#include "sampling/funnel.h"
#include "support/crypto.h"
#include "support/error.h"
#include "support/files.h"

namespace seeit {
namespace {

constexpr int kVocabulary = 3000;
const Breakers kBreakers = {{3, {}}, {5, {6}}};

float f(double value) {
  return static_cast<float>(value);
}

// libllama's DRY takes its breakers as text. In this vocabulary ":" and "()" are kBreakers.
const llama_vocab* load_vocabulary() {
  std::array<const char*, 9> tokens = {"a", "b", "c", "d:", "e", "f(", ")", "g", "h"};
  const fs::path path = fs::temp_directory_path() / (random_hex(8) + ".gguf");
  gguf_context* file = gguf_init_empty();
  gguf_set_val_str(file, "general.architecture", "llama");
  gguf_set_val_str(file, "tokenizer.ggml.model", "rwkv");  // The kind that needs no merges.
  gguf_set_arr_str(file, "tokenizer.ggml.tokens", tokens.data(), tokens.size());
  gguf_write_to_file(file, path.c_str(), true);
  gguf_free(file);

  llama_log_set([](ggml_log_level, const char*, void*) {}, nullptr);
  llama_model_params parameters = llama_model_default_params();
  parameters.vocab_only = true;
  static const llama_model* model = llama_model_load_from_file(path.c_str(), parameters);
  fs::remove(path);
  if (model == nullptr) throw Error("libllama refused the vocabulary.");
  return llama_model_get_vocab(model);
}

llama_sampler* llama_dry(const Dials& d) {
  static const llama_vocab* vocabulary = load_vocabulary();
  std::array<const char*, 2> breakers = {":", "()"};
  return llama_sampler_init_dry(vocabulary, 4096, f(d.dry_multiplier), f(d.dry_base), d.dry_allowed_length,
                                d.dry_penalty_last_n, breakers.data(), breakers.size());
}

LlamaChain llama_chain_for(const Dials& d) {
  if (d.mirostat != 0) {
    const float tau = f(d.mirostat_tau);
    return LlamaChain({llama_sampler_init_temp(f(d.temperature)),
                       d.mirostat == 1
                           ? llama_sampler_init_mirostat(kVocabulary, 1, tau, f(d.mirostat_eta), 100)
                           : llama_sampler_init_mirostat_v2(1, tau, f(d.mirostat_eta))});
  }
  return LlamaChain(
      {llama_sampler_init_penalties(d.repeat_last_n.value_or(64), f(d.repeat_penalty), f(d.frequency_penalty),
                                    f(d.presence_penalty)),
       llama_dry(d), llama_sampler_init_top_n_sigma(f(d.top_n_sigma)), llama_sampler_init_top_k(d.top_k),
       llama_sampler_init_typical(f(d.typical_p), 1), llama_sampler_init_top_p(f(d.top_p), 1),
       llama_sampler_init_min_p(f(d.min_p), 1),
       llama_sampler_init_xtc(f(d.xtc_probability), f(d.xtc_threshold), 1, 1),
       llama_sampler_init_temp_ext(f(d.temperature), f(d.dynatemp_range), f(d.dynatemp_exponent))});
}

// `slack` is the share of the odds on which the two may differ: libllama sums in float32.
void expect_same_odds(const Funnel& funnel, const llama_token_data_array& theirs, double slack) {
  std::map<TokenId, double> weights;
  const std::span tokens(theirs.data, theirs.size);
  const double best = std::ranges::max(tokens, {}, &llama_token_data::logit).logit;
  double total = 0;
  for (const auto& token : tokens) {
    if (std::isfinite(token.logit)) total += weights[token.id] = std::exp(token.logit - best);
  }
  ASSERT_NEAR(funnel.survivors.size(), static_cast<double>(weights.size()), weights.size() > 100 ? 2 : 0);
  double difference = 0;
  for (const auto& [id, weight] : weights) difference += std::abs(funnel.p(id) - weight / total);
  ASSERT_LT(difference, slack);
}

// Stretches of a few tokens, copied over and over. They include the breakers and the best guesses.
TokenIds repetitive_history(std::span<const float> scores, unsigned seed) {
  TokenIds alphabet = Candidates(scores).best(6);
  alphabet.insert(alphabet.end(), {3, 5, 6, 7, 8});
  std::mt19937 random(seed);
  TokenIds history;
  while (history.size() < 150) {
    history.push_back(alphabet[random() % alphabet.size()]);
    const std::size_t from = random() % history.size();
    for (std::size_t i = 0, length = 1 + random() % 9; i < length; ++i) history.push_back(history[from + i]);
  }
  return history;
}

TEST(Libllama, GivesTheSameOddsForEachStageAndChain) {
  const std::vector<Dials> cases = {
      {},
      {.top_k = 1},
      {.top_k = 40},
      {.top_p = 0.5},
      {.top_p = 0.95},
      {.repeat_penalty = 1.3},
      {.repeat_penalty = 0.8, .repeat_last_n = 10},
      {.min_p = 0.02},
      {.typical_p = 0.3},
      {.typical_p = 0.9},
      {.top_n_sigma = 1.5},
      {.xtc_probability = 1, .xtc_threshold = 0.03},
      {.dynatemp_range = 0.5, .dynatemp_exponent = 0.7},
      {.top_k = 20, .dynatemp_range = 1.2},
      {.frequency_penalty = 0.2, .presence_penalty = 0.7},
      {.dry_multiplier = 0.8},
      {.dry_multiplier = 2, .dry_base = 1.2, .dry_allowed_length = 1, .dry_penalty_last_n = 30},
      {.top_k = 60,
       .top_p = 0.97,
       .repeat_penalty = 1.05,
       .min_p = 0.004,
       .typical_p = 0.98,
       .top_n_sigma = 3,
       .xtc_probability = 1,
       .dynatemp_range = 0.2,
       .frequency_penalty = 0.05,
       .dry_multiplier = 0.8},
  };
  for (std::size_t index = 0; index < cases.size(); ++index) {
    int acted = 0;
    for (const double temperature : {0.4, 1.0, 1.7}) {
      for (unsigned seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(fmt::format("case {}, temperature {}, seed {}", index, temperature, seed));
        Dials dials = cases[index];
        dials.temperature = temperature;
        auto scores = real_shaped_scores(kVocabulary, seed);
        for (float& score : scores)
          score -= seed % 2 == 0 ? 0 : 30;  // The repeat penalty depends on the sign.
        const TokenIds history = repetitive_history(scores, seed);
        LlamaChain chain = llama_chain_for(dials);
        chain.accept(history);
        const Funnel funnel =
            run_funnel({.scores = scores, .dials = dials, .history = history, .breakers = &kBreakers});
        ASSERT_NO_FATAL_FAILURE(expect_same_odds(funnel, chain.apply(scores), 2e-4));
        acted += funnel.stages.front().acted ? 1 : 0;
      }
    }
    EXPECT_GT(acted, 25) << "case " << index << " hardly tested its stage";
  }
}

TEST(Libllama, KeepsTheSameTokensAlongAMirostatRun) {
  for (const int version : {1, 2}) {
    for (const double temperature : {0.7, 1.0, 1.3}) {
      const Dials dials{
          .temperature = temperature, .mirostat = version, .mirostat_tau = 2.5, .mirostat_eta = 0.3};
      LlamaChain chain = llama_chain_for(dials);
      SamplerState state;
      for (unsigned position = 0; position < 40; ++position) {
        SCOPED_TRACE(fmt::format("Mirostat {}, temperature {}, position {}", version, temperature, position));
        const auto scores = real_shaped_scores(kVocabulary, position);
        const FunnelInput input{.scores = scores, .dials = dials, .state = state};
        const Funnel funnel = run_funnel(input);
        const llama_token_data_array theirs = chain.apply(scores);
        ASSERT_NO_FATAL_FAILURE(expect_same_odds(funnel, theirs, 2e-4));
        state = state_after(input, funnel, theirs.data[theirs.selected].id);  // Follow their dice.
      }
    }
  }
}

// libllama gives only its pick, so the scores that it drew from are held against ours.
TEST(Libllama, GivesTheSameOddsAlongAnAdaptivePRun) {
  for (const double target : {0.05, 0.4, 0.9}) {
    for (const double decay : {0.0, 0.5, 0.9}) {
      const Dials dials{
          .temperature = 0.9, .min_p = 0.01, .adaptive_target = target, .adaptive_decay = decay};
      LlamaChain chain({llama_sampler_init_min_p(0.01F, 1), llama_sampler_init_temp(0.9F),
                        llama_sampler_init_adaptive_p(f(target), f(decay), 1)});
      SamplerState state;
      for (unsigned position = 0; position < 40; ++position) {
        SCOPED_TRACE(fmt::format("target {}, decay {}, position {}", target, decay, position));
        const auto scores = real_shaped_scores(kVocabulary, position);
        const FunnelInput input{.scores = scores, .dials = dials, .state = state};
        const Funnel funnel = run_funnel(input);
        const llama_token_data_array theirs = chain.apply(scores);
        ASSERT_NO_FATAL_FAILURE(expect_same_odds(funnel, theirs, 2e-4));
        const TokenId picked = theirs.data[theirs.selected].id;
        chain.accept({&picked, 1});
        state = state_after(input, funnel, picked);
      }
    }
  }
}

}  // namespace
}  // namespace seeit
