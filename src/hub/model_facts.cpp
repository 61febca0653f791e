#include "hub/model_facts.h"

#include "hub/catalogue.h"
#include "model/config.h"

namespace seeit {
namespace {

constexpr double kBytesPerWeight = 1 + 2.0 / 32;  // Each block of 32 weights has a 16-bit scale.
constexpr int kShortChat = 2048;

}  // namespace

ModelFacts model_facts(const std::string& name) {
  const Json json = read_json_file(find_model(name, Needed::kConfig, {}).folder / "config.json");
  try {
    const ModelConfig config = read_config(json);
    const std::uint64_t weights = count_weights(config);
    const std::uint64_t on_disk_only = config.tied_output ? 0 : 1ULL * config.width * config.vocabulary;
    const std::uint64_t cache =
        4ULL * config.layers * config.kv_width() * std::min(config.context, kShortChat);
    return {
        weights, config.vocabulary, config.context,
        static_cast<std::uint64_t>(kBytesPerWeight * static_cast<double>(weights - on_disk_only)) + cache};
  } catch (const Error& refusal) {
    const Json& text = member(json, "text_config").is_object() ? member(json, "text_config") : json;
    return {.vocabulary = field(text, "vocab_size", 0),
            .context = field(text, "max_position_embeddings", 0),
            .refusal = refusal.what()};
  }
}

}  // namespace seeit
