#include <algorithm>
#include <random>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/complete.h"
#include "model/machine_speed.h"
#include "support/machine.h"

namespace seeit::cli {
namespace {

constexpr int kDecodePromptTokens = 16;

struct Spread {
  double min;
  double median;
  double max;
};

Spread spread_of(std::vector<double> values) {
  std::ranges::sort(values);
  return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

// Random ids, so that no run finds its prompt in the cache. The whole loop runs: the funnel and the top
// guesses too.
Timing measure_answer(Engine& engine, int prompt_tokens, int answer_tokens, std::mt19937& random) {
  Request request{.dials = {.max_tokens = answer_tokens}};
  for (const TokenId id : engine.info().end_tokens) request.dials.logit_bias[id] = -1e6;
  for (int i = 0; i < prompt_tokens; ++i)
    request.prompt.push_back(static_cast<TokenId>(random() % engine.info().vocabulary));
  return wait_for([&] { return complete(engine, request); }).ending.timing;
}

}  // namespace

void bench(const BenchOptions& options) {
  const std::unique_ptr<Engine> engine = load_builtin(options.model, terminal_progress());
  const ModelInfo& info = engine->info();
  warm_up(*engine);
  ThreadPool pool(info.threads);
  const BandwidthMeter meter;

  std::mt19937 random(1);
  const int prompt_tokens = std::min(options.prompt_tokens, info.context - 1);
  std::vector<double> prefill;
  std::vector<double> decode;
  std::vector<double> bandwidth;
  std::vector<double> share;
  for (int run = 0; run < options.runs; ++run) {
    prefill.push_back(1000 * prompt_tokens / measure_answer(*engine, prompt_tokens, 1, random).total_ms);
    bandwidth.push_back(meter.measure(pool) / 1e9);
    const Timing timing = measure_answer(*engine, kDecodePromptTokens, options.answer_tokens, random);
    decode.push_back(1000 * timing.decoded / timing.decode_ms);
    share.push_back(decode.back() * static_cast<double>(info.active_weight_bytes + info.state_bytes) / 1e9 /
                    bandwidth.back());
  }

  if (options.json) {
    Json json = {{"model", info.name},      {"precision", info.precision},       {"kernels", info.kernels},
                 {"threads", info.threads}, {"weight_bytes", info.weight_bytes}, {"runs", options.runs}};
    const auto add = [&](const char* name, const std::vector<double>& values) {
      const auto [min, median, max] = spread_of(values);
      json[name] = {{"min", min}, {"median", median}, {"max", max}};
    };
    add("prefill_tokens_per_second", prefill);
    add("decode_tokens_per_second", decode);
    add("memory_gigabytes_per_second", bandwidth);
    add("decode_share_of_bandwidth", share);
    fmt::print("{}\n", dump(json));
    return;
  }
  fmt::print("{}: {} of {} weights, {} threads, {}. Median (range) of {} runs.\n", harmless(info.name),
             format_bytes(info.weight_bytes), info.precision, info.threads, info.kernels, options.runs);
  const auto row = [](std::string_view name, const std::vector<double>& values, double scale,
                      std::string_view unit) {
    const auto [min, median, max] = spread_of(values);
    fmt::print("{:<24}{:>8.1f} {:<9}({:.1f} to {:.1f})\n", name, scale * median, unit, scale * min,
               scale * max);
  };
  row(fmt::format("Prefill, {} tokens", prompt_tokens), prefill, 1, "tokens/s");
  row(fmt::format("Decode, {} tokens", options.answer_tokens), decode, 1, "tokens/s");
  row("Memory bandwidth", bandwidth, 1, "GB/s");
  row("Decode's share of it", share, 100, "%");
}

}  // namespace seeit::cli
