#include "hub/model_facts.h"

#include <boost/algorithm/string/erase.hpp>

#include "hub/catalogue.h"
#include "model/gguf/gguf_checkpoint.h"
#include "model/weights.h"
#include "text/gguf_text.h"

namespace seeit {
namespace {

constexpr double kBytesPerWeight = 1 + 2.0 / 32;  // Each block of 32 weights has a 16-bit scale.
constexpr int kShortChat = 2048;

ModelFacts facts_of(const ModelConfig& config, std::uint64_t weight_bytes) {
  const std::uint64_t cache = 4ULL * config.layers * config.kv_width() * std::min(config.context, kShortChat);
  return {count_weights(config), config.vocabulary, config.context,
          weight_bytes + cache,  std::nullopt,      weight_bytes};
}

ModelFacts gguf_facts(const fs::path& path) {
  const GgufHeader header = read_gguf_header(path);
  const GgufCheckpoint checkpoint(header, {});
  ModelFacts facts = facts_of(checkpoint.config(), size_weights(checkpoint, Precision::kStored).bytes);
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
    const std::uint64_t on_disk_only = config.tied_output ? 0 : 1ULL * config.width * config.vocabulary;
    return facts_of(config, static_cast<std::uint64_t>(
                                kBytesPerWeight * static_cast<double>(count_weights(config) - on_disk_only)));
  } catch (const Error& refusal) {
    const Json& text = member(json, "text_config").is_object() ? member(json, "text_config") : json;
    return {.vocabulary = field(text, "vocab_size", 0),
            .context = field(text, "max_position_embeddings", 0),
            .refusal = refusal.what()};
  }
}

}  // namespace seeit
