// Times the funnel against libllama's samplers, in turn, from the same scores to a picked token.
#include <fmt/format.h>

#include <chrono>

#include "fixtures/llama_chain.h"
#include "fixtures/real_shaped_scores.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr int kVocabulary = 151'936;
constexpr int kPositions = 16;
constexpr int kRounds = 25;

template <class Work>
double microseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  for (int position = 0; position < kPositions; ++position) work(position);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
         kPositions;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void compare(std::string_view name, const Dials& dials) {
  std::vector<std::vector<float>> scores(kPositions);
  for (int position = 0; position < kPositions; ++position)
    scores[position] = real_shaped_scores(kVocabulary, position);
  TokenIds history(64);
  for (std::size_t i = 0; i < history.size(); ++i) history[i] = static_cast<TokenId>(i * 997);

  const auto f = [](double value) { return static_cast<float>(value); };
  LlamaChain chain({llama_sampler_init_penalties(64, f(dials.repeat_penalty), 0, 0),
                    llama_sampler_init_top_k(dials.top_k), llama_sampler_init_top_p(f(dials.top_p), 1),
                    llama_sampler_init_min_p(f(dials.min_p), 1),
                    llama_sampler_init_temp(f(dials.temperature)), llama_sampler_init_dist(1)});
  chain.accept(history);

  std::vector<double> ours;
  std::vector<double> theirs;
  std::vector<double> ratios;
  for (int round = 0; round < kRounds; ++round) {
    ours.push_back(microseconds([&](int position) {
      run_funnel({.scores = scores[position],
                  .dials = dials,
                  .history = history,
                  .rolls = rolls_for(round, position)});
    }));
    theirs.push_back(microseconds([&](int position) { chain.apply(scores[position]); }));
    ratios.push_back(theirs.back() / ours.back());
  }
  fmt::print("{:<56}{:>7.0f} µs{:>9.0f} µs{:>8.1f}×\n", name, median(ours), median(theirs), median(ratios));
}

}  // namespace
}  // namespace seeit

int main() {
  using seeit::compare;
  fmt::print("{:<56}{:>10}{:>12}{:>9}\n", "151,936 real-shaped random scores; medians", "ours", "libllama",
             "ratio");
  compare("penalty 1.1, top-p 0.95, min-p 0.05, temperature 0.8",
          {.temperature = 0.8, .top_p = 0.95, .repeat_penalty = 1.1, .min_p = 0.05});
  compare("top-p 0.95, min-p 0.05, temperature 0.8", {.temperature = 0.8, .top_p = 0.95, .min_p = 0.05});
  compare("min-p 0.05, temperature 1", {.temperature = 1, .min_p = 0.05});
  compare("top-k 40, top-p 0.95, min-p 0.05, temperature 0.8",
          {.temperature = 0.8, .top_k = 40, .top_p = 0.95, .min_p = 0.05});
  compare("temperature 1 alone", {.temperature = 1});
}
