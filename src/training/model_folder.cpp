#include "training/model_folder.h"

#include <cmath>

#include "support/draft.h"
#include "support/error.h"

namespace seeit::training {
namespace {

constexpr const char* kOwnMark = "seeit_trained_steps";
// Attention slides along a longer text, so the model meets no distance that it was not trained on.
constexpr int kContext = 1024;
constexpr std::string_view kChatTemplate =
    "{% for message in messages %}"
    "{% if message.role == 'user' %}<|question|>{{ message.content }}"
    "{% elif message.role == 'assistant' %}<|answer|>{{ message.content }}<|end|>"
    "{% else %}{{ raise_exception('This model knows no system prompt.') }}{% endif %}"
    "{% endfor %}{% if add_generation_prompt %}<|answer|>{% endif %}";

Json config_of(const Trainer& trainer) {
  return {{"architectures", {"MistralForCausalLM"}},
          {"model_type", "mistral"},
          {"vocab_size", trainer.corpus().vocabulary.size()},
          {"hidden_size", kWidth},
          {"intermediate_size", kMlpWidth},
          {"num_hidden_layers", kLayers},
          {"num_attention_heads", kHeads},
          {"num_key_value_heads", kHeads},
          {"head_dim", kHeadSize},
          {"hidden_act", "silu"},
          {"rms_norm_eps", kNormEpsilon},
          {"rope_theta", kRopeBase},
          {"sliding_window", kWindow},
          {"max_position_embeddings", kContext},
          {"tie_word_embeddings", true},
          {"bos_token_id", nullptr},
          {"eos_token_id", LearnedVocabulary::kEnd},
          {"torch_dtype", "float32"},
          {kOwnMark, trainer.now.step}};
}

Draft draft_weights(Trainer& trainer, const fs::path& path) {
  const Numbers& numbers = trainer.now.weights;
  Json header = {{"__metadata__", {{"format", "pt"}}}};
  for (const auto& [name, grid] : trainer.weights().all) {
    const std::size_t begin = (grid.data - numbers.data()) * sizeof(float);
    header[name] = {
        {"dtype", "F32"},
        {"shape", grid.rows == 1 ? Json::array({grid.columns}) : Json::array({grid.rows, grid.columns})},
        {"data_offsets", {begin, begin + grid.all().size_bytes()}}};
  }
  std::string text = dump(header);
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t size = text.size();
  return Draft(path, {{reinterpret_cast<const char*>(&size), sizeof(size)},
                      text,
                      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)}});
}

}  // namespace

void require_own_folder(const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw Error("{} is a file. Name a folder.", folder.string());
  const bool is_taken = std::ranges::any_of(
      std::array{"config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"},
      [&](const char* name) { return fs::exists(folder / name); });
  const fs::path config = folder / "config.json";
  if (is_taken && (!fs::exists(config) || member(read_json_file(config), kOwnMark).is_null()))
    throw Error("{} holds another model's files. Name a new folder.", folder.string());

  fs::path nearest = fs::absolute(folder);
  while (!fs::exists(nearest)) nearest = nearest.parent_path();
  try {
    const Draft trial(nearest / "model", {"Is there room?"});
  } catch (const Error& failure) {
    throw Error("The model cannot be saved in {}. {}", folder.string(), failure.what());
  }
}

void save_model(Trainer& trainer, const fs::path& folder) {
  require_own_folder(folder);
  if (!std::ranges::all_of(trainer.now.weights, [](float weight) { return std::isfinite(weight); }))
    throw Error("The training blew up, and its weights are no longer numbers. Use a lower learning rate.");
  Json tokenizer = {{"tokenizer_class", "PreTrainedTokenizerFast"}, {"eos_token", "<|end|>"}};
  if (trainer.chats()) tokenizer["chat_template"] = kChatTemplate;
  std::array drafts = {Draft(folder / "config.json", {config_of(trainer).dump(2), "\n"}),
                       Draft(folder / "tokenizer.json", {dump(trainer.corpus().vocabulary.file())}),
                       Draft(folder / "tokenizer_config.json", {tokenizer.dump(2), "\n"}),
                       draft_weights(trainer, folder / "model.safetensors")};
  for (Draft& draft : drafts) draft.commit();
}

}  // namespace seeit::training
