#include "engine/builtin/builtin_engine.h"

#include <algorithm>

#include "engine/breaker_cache.h"
#include "engine/builtin/builtin_abilities.h"
#include "engine/builtin/generation.h"
#include "engine/builtin/worker.h"
#include "model/kernels/matmul.h"
#include "sampling/dials_json.h"
#include "sampling/presets.h"
#include "support/environment.h"
#include "support/machine.h"
#include "text/tokenizer_file.h"

namespace seeit {
namespace {

TokenIds read_end_tokens(const Json& config) {
  if (member(config, "eos_token_id").is_array()) return field<TokenIds>(config, "eos_token_id");
  const auto id = optional_field<TokenId>(config, "eos_token_id");
  return id ? TokenIds{*id} : TokenIds{};
}

double attention_share(const ModelConfig& config, std::uint64_t weights) {
  const double in_layers = static_cast<double>(weights) - 1.0 * config.vocabulary * config.width;
  return 2.0 * config.layers * config.heads * config.head_size / in_layers;
}

int threads_for(const EngineOptions& options) {
  if (options.loop != nullptr) return 1;
  return options.threads > 0 ? options.threads : available_cores();
}

class BuiltinEngine : public Engine {
 public:
  BuiltinEngine(const ModelFiles& files, const Checkpoint& checkpoint, const EngineOptions& options,
                const Progress& progress)
      : tokenizer_(load_tokenizer(files.folder)),
        chat_template_(ChatTemplate::load(files.folder)),
        pool_(threads_for(options)),
        model_(checkpoint.config(),
               load_weights(checkpoint, options.precision, cache_folder() / "weights", pool_, progress)),
        cache_(model_.config(), options.precision, options.kv_budget.value_or(available_memory() / 2)),
        worker_(model_, cache_, pool_, options.loop) {
    const ModelConfig& config = model_.config();
    info_ = {.name = files.name,
             .revision = files.revision,
             .architecture = config.type,
             .precision = options.precision == Precision::kInt8 ? "int8" : "full",
             .kernels = kernel_target(),
             .threads = pool_.threads(),
             .weight_count = model_.weights().count,
             .weight_bytes = model_.weights().bytes,
             .output_bytes = model_.weights().output.matrix.bytes(),
             .kv_bytes_per_token = cache_.bytes_per_token(),
             .layers = config.layers,
             .attention_share = attention_share(config, model_.weights().count),
             .vocabulary = config.vocabulary,
             .context = static_cast<int>(std::min<std::size_t>(config.context, cache_.capacity_in_tokens())),
             .chats = chat_template_ != nullptr,
             .thinks = chat_template_ && chat_template_->has_thinking_switch()};
    if (info_.context < 2)
      throw Error("There is too little memory left for a KV cache. Close other programs.");
    if (info_.context < config.context) {
      progress.notice(fmt::format("Memory allows a context of {} of the model's {} tokens.", info_.context,
                                  config.context));
    }
    read_generation_config(files.folder, progress);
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

  EveryScore* every_score() const override { return abilities_.get(); }
  LayerTrace* layer_trace() const override { return abilities_.get(); }
  TextScoring* text_scoring() const override { return abilities_.get(); }
  bool work_on_this_thread() override { return worker_.run_pass_here(); }

 private:
  void read_generation_config(const fs::path& folder, const Progress& progress) {
    if (const fs::path path = folder / "generation_config.json"; fs::exists(path)) {
      info_.end_tokens = read_json_file(path, read_end_tokens);
      try {
        info_.makers_dials = read_json_file(path, makers_dials);
      } catch (const Error& refusal) {
        progress.notice(fmt::format("The model maker's preset is left out. {}", refusal.what()));
      }
    }
    TokenIds& ends = info_.end_tokens;
    if (ends.empty()) ends = read_json_file(folder / "config.json", read_end_tokens);
    if (const auto closing =
            chat_template_ ? tokenizer_.find(chat_template_->closing_token()) : std::nullopt) {
      if (ends.empty()) ends = {*closing};
      std::ranges::stable_partition(ends, [&](TokenId id) { return id == closing; });
    }
  }

  // Anything that would fail inside a pass is refused here, since a pass is shared with other answers.
  void check(const Request& request) const {
    require_known_tokens(request.dials, info_.vocabulary);
    for (const TokenIds* ids :
         {&request.prompt, &request.negative_prompt, &request.written, &request.forced}) {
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
  std::unique_ptr<BuiltinAbilities> abilities_ = std::make_unique<BuiltinAbilities>(*this, model_);
  Worker worker_;  // It comes last, so that its thread ends before anything that it uses.
};

}  // namespace

std::unique_ptr<Engine> load_builtin_engine(const ModelFiles& files, const EngineOptions& options,
                                            const Progress& progress) {
  return std::make_unique<BuiltinEngine>(files, *open_checkpoint(files.folder), options, progress);
}

}  // namespace seeit
