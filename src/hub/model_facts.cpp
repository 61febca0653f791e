#include "hub/model_facts.h"

#include <boost/algorithm/string/erase.hpp>

#include "hub/catalogue.h"
#include "model/footprint.h"
#include "model/gguf/gguf_checkpoint.h"
#include "model/weights.h"
#include "text/gguf_text.h"

namespace seeit {
namespace {

constexpr double kBytesPerWeight = 1 + 2.0 / 32;  // Each block of 32 weights has a 16-bit scale.
constexpr int kShortChat = 2048;

constexpr int kStatesInAChat = 16;  // The latest, and those that are kept to go back to.

ModelFacts facts_of(const ModelConfig& config, std::uint64_t weight_bytes, std::uint64_t idle_bytes) {
  const Footprint size = footprint_of(config);
  const std::uint64_t state = sizeof(float) * size.state_numbers;
  const std::uint64_t cache =
      2 * size.kv_numbers * std::min(config.context, kShortChat) + kStatesInAChat * state;
  return {.weights = size.weights,
          .vocabulary = config.vocabulary,
          .context = config.context,
          .memory = weight_bytes + cache,
          .bytes_per_token = weight_bytes - idle_bytes + 2 * state,  // The state is read and written.
          .active_weights = size.active(),
          .packed_bytes = weight_bytes,
          .text_only = config.sees_pictures};
}

ModelFacts gguf_facts(const fs::path& path) {
  const GgufHeader header = read_gguf_header(path);
  const GgufCheckpoint checkpoint(header, {});
  const Weights weights = size_weights(checkpoint, Precision::kStored);
  ModelFacts facts = facts_of(checkpoint.config(), weights.bytes, weights.idle_bytes);
  if (!checkpoint.is_rounded()) facts.packed_bytes = 0;
  if (const auto lack = unsupported_in_gguf_tokenizer(header.metadata))
    facts.refusal = fmt::format("The {} is not supported by the built-in engine.", *lack);
  return facts;
}

}  // namespace

ModelFacts model_facts(const std::string& name) {
  const ModelFiles files = find_model(name, Needed::kConfig, {});
  if (!files.gguf.empty()) {
    try {
      return gguf_facts(files.gguf);
    } catch (const Error& refusal) {
      // The list has little room, and the name beside the message says which file it is about.
      return {.refusal = boost::erase_first_copy(std::string(refusal.what()), files.gguf.string() + ": ")};
    }
  }
  const Json json = read_json_file(files.folder / "config.json");
  try {
    const ModelConfig config = read_config(json);
    const Footprint size = footprint_of(config);
    const std::uint64_t on_disk_only =
        size.layer_rows + (config.tied_output ? 0 : 1ULL * config.width * config.vocabulary);
    const auto bytes = [](std::uint64_t weights) {
      return static_cast<std::uint64_t>(kBytesPerWeight * static_cast<double>(weights));
    };
    return facts_of(config, bytes(size.weights - on_disk_only), bytes(size.idle));
  } catch (const Error& refusal) {
    const Json& text = text_settings(json);
    return {.vocabulary = field(text, "vocab_size", 0),
            .context = field(text, "max_position_embeddings", 0),
            .refusal = refusal.what()};
  }
}

}  // namespace seeit
