#include "engine/builtin/builtin_engine.h"

#include <algorithm>

#include "engine/breaker_cache.h"
#include "engine/builtin/builtin_reader.h"
#include "engine/builtin/generation.h"
#include "engine/builtin/opened_model.h"
#include "engine/builtin/worker.h"
#include "model/footprint.h"
#include "model/kernels/matmul.h"
#include "sampling/dials_json.h"
#include "support/environment.h"
#include "support/machine.h"

namespace seeit {
namespace {

double attention_share(const ModelConfig& config, std::uint64_t weights) {
  const double in_layers = static_cast<double>(weights) - 1.0 * config.vocabulary * config.width;
  double per_earlier_token = 0;
  for (const LayerShape& shape : config.shapes)
    per_earlier_token += shape.mixer.attends() ? 2 * shape.mixer.width() : 0;
  return per_earlier_token / in_layers;
}

int threads_for(const EngineOptions& options) {
  if (options.threads > 0) return options.threads;
  return options.loop != nullptr ? 1 : available_cores();
}

class BuiltinEngine : public Engine {
 public:
  BuiltinEngine(const ModelFiles& files, OpenedModel opened, Weights loaded, const EngineOptions& options,
                const Progress& progress)
      : info_(std::move(opened.info)),
        tokenizer_(std::move(opened.text.tokenizer)),
        chat_template_(std::move(opened.text.chat_template)),
        pool_(threads_for(options)),
        model_(opened.checkpoint->config(), std::move(loaded)),
        cache_(model_.config(), opened.precision, options.kv_budget.value_or(available_memory() / 2)),
        worker_(model_, cache_, pool_, options.loop) {
    const ModelConfig& config = model_.config();
    const Weights& weights = model_.weights();
    info_.fingerprint = fingerprint_of(files, *opened.checkpoint, progress);
    info_.abilities.reads = {
        .every_score = ReadingAbilities::Cost::kCheap, .text_odds = true, .layers = true};
    info_.architecture = config.type;
    info_.kernels = kernel_target();
    info_.threads = pool_.threads();
    info_.weight_count = weights.count;
    info_.weight_bytes = weights.bytes;
    const Footprint footprint = footprint_of(config);
    info_.active_weight_count = weights.count - footprint.idle - footprint.layer_rows;
    info_.active_weight_bytes = weights.bytes - weights.idle_bytes;
    info_.output_bytes = weights.output.bytes();
    info_.state_bytes = cache_.state_bytes();
    for (const LayerShape& shape : config.shapes) info_.mixers.push_back(shape.mixer.kind);
    info_.experts = config.experts;
    info_.text_only = config.sees_pictures;
    info_.kv_bytes_per_token = cache_.bytes_per_token();
    info_.layers = config.layers;
    info_.attention_share = attention_share(config, info_.active_weight_count);
    info_.vocabulary = config.vocabulary;
    info_.context = static_cast<int>(std::min<std::size_t>(config.context, cache_.capacity_in_tokens()));
    if (info_.context < 2)
      throw Error("There is too little memory left for a KV cache. Close other programs.");
    if (info_.context < config.context) {
      progress.notice(fmt::format("Memory allows a context of {} of the model's {} tokens.", info_.context,
                                  config.context));
    }
  }

  const ModelInfo& info() const override { return info_; }
  const Vocabulary& tokenizer() const override { return tokenizer_; }
  const ChatTemplate* chat_template() const override { return chat_template_.get(); }

  std::shared_ptr<Control> generate(Request request, Listener listener) override {
    check(request);
    auto breakers = breakers_.get(request.dials, tokenizer_);
    auto generation = std::make_shared<Generation>(*this, std::move(request), std::move(listener),
                                                   std::move(breakers), [this] { worker_.wake(); });
    worker_.submit(generation);
    return generation;
  }

  Task<std::vector<Readout>> read(std::vector<Reading> batch) override {
    return read_builtin(*this, model_, std::move(batch));
  }

  const Transformer* model() const override { return &model_; }

 private:
  // Anything that would fail inside a pass is refused here, since a pass is shared with other answers.
  void check(const Request& request) const {
    require_known_tokens(request.dials, info_.vocabulary);
    require_sound_bans(request.dials);
    require_edits_fit(request.edits, model_.config());
    const TokenIds rival = {request.rival.value_or(0)};
    for (const TokenIds* ids :
         {&request.prompt, &request.negative_prompt, &request.written, &request.forced, &rival}) {
      for (const TokenId id : *ids) {
        if (id < 0 || id >= info_.vocabulary) {
          throw Error("The model has no token {}: its ids run from 0 to {}.", id, info_.vocabulary - 1);
        }
      }
    }
    require_fit("prompt", request.prompt, request, context_for(request, info_));
    if (request.dials.guided())
      require_fit("negative prompt", request.negative_prompt, request, info_.context);
  }

  static void require_fit(std::string_view what, const TokenIds& prompt, const Request& request,
                          std::size_t context) {
    if (prompt.empty()) throw Error("The {} is empty. Give the model some text to start from.", what);
    const std::size_t needed =
        prompt.size() + request.written.size() + std::max<std::size_t>(request.forced.size(), 1);
    if (needed <= context) return;
    throw Error(
        "The {} does not fit: with room for an answer it needs {} tokens, {} more than the context of {}. "
        "Shorten it, or start a new conversation.",
        what, needed, needed - context, context);
  }

  ModelInfo info_;
  Tokenizer tokenizer_;
  std::unique_ptr<ChatTemplate> chat_template_;
  BreakerCache breakers_;
  ThreadPool pool_;
  Transformer model_;
  KvCache cache_;
  Worker worker_;  // It comes last, so that its thread ends before anything that it uses.
};

}  // namespace

std::unique_ptr<Engine> load_builtin_engine(const ModelFiles& files, const EngineOptions& options,
                                            const Progress& progress) {
  return at_once(load_builtin_engine_in_steps(files, options, progress));
}

Task<std::unique_ptr<Engine>> load_builtin_engine_in_steps(const ModelFiles& files,
                                                           const EngineOptions& options,
                                                           const Progress& progress) {
  OpenedModel opened = open_model(files, options.precision, options.context, progress);
  // In a browser, only the main loop's thread can read files.
  ThreadPool packers(options.loop != nullptr ? 1 : threads_for(options));
  Weights weights = co_await load_weights(*opened.checkpoint, opened.precision, cache_folder() / "weights",
                                          packers, progress);
  co_await Job::give_way();
  co_return std::make_unique<BuiltinEngine>(files, std::move(opened), std::move(weights), options, progress);
}

void require_precision(const Engine& engine, std::optional<Precision> precision) {
  const bool rounds = precision == Precision::kInt8 || precision == Precision::kInt4;
  if (rounds && engine.info().precision != name_in(kPrecisionNames, *precision))
    throw Error(
        "This file's {} weights are rounded already. To see what that cost, choose the model that it "
        "was made from.",
        engine.info().precision);
}

}  // namespace seeit
