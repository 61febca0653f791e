#include "engine/builtin/opened_model.h"

#include "model/fingerprint.h"
#include "model/gguf/gguf_checkpoint.h"
#include "model/gguf/gguf_settings.h"
#include "model/rounded_file.h"
#include "model/unsupported.h"
#include "sampling/presets.h"
#include "text/gguf_text.h"
#include "text/tokenizer_file.h"

namespace seeit {
namespace {

Tokenizer tokenizer_in(const GgufHeader& header) {
  return naming_the_file(header.files[0], [&] {
    if (const auto lack = unsupported_in_gguf_tokenizer(header.metadata))
      throw Unsupported("The {} is not supported by the built-in engine.", *lack);
    return gguf_tokenizer(header.metadata);
  });
}

TextRules text_rules_in(const GgufHeader& header, const ModelFiles& files) {
  TextRules text{tokenizer_in(header)};
  text.chat_template = naming_the_file(header.files[0], [&] {
    return gguf_chat_template(header.metadata, files.ollama_template, text.tokenizer);
  });
  return text;
}

TokenIds read_end_tokens(const Json& whole) {
  const Json& config = member(whole, "eos_token_id").is_null() ? text_settings(whole) : whole;
  if (member(config, "eos_token_id").is_array()) return field<TokenIds>(config, "eos_token_id");
  const auto id = optional_field<TokenId>(config, "eos_token_id");
  return id ? TokenIds{*id} : TokenIds{};
}

// A preset that we cannot follow is no reason to refuse the model.
template <class Read>
std::optional<Dials> dials_if_sound(const Read& read, const Progress& progress) {
  try {
    return read();
  } catch (const Error& refusal) {
    progress.notice(fmt::format("The model maker's preset is left out. {}", refusal.what()));
    return std::nullopt;
  }
}

std::optional<Dials> makers_dials_in(const Json& metadata) {
  Json config = Json::object();
  for (const auto& [theirs, ours] : {std::pair("temp", "temperature"),
                                     {"top_k", "top_k"},
                                     {"top_p", "top_p"},
                                     {"min_p", "min_p"},
                                     {"penalty_repeat", "repetition_penalty"}}) {
    const Json& value = member(metadata, fmt::format("general.sampling.{}", theirs));
    // The file has 32-bit floats, in which 0.6 is 0.60000002.
    if (value.is_number())
      config.update({{"do_sample", true}, {ours, parse_json(fmt::format("{}", value.get<float>()), theirs)}});
  }
  return makers_dials(config);
}

OpenedModel open_folder(const ModelFiles& files, Precision precision, std::optional<int> context,
                        const Progress& progress) {
  OpenedModel model{open_checkpoint(files.folder, context), open_text_rules(files), precision};
  ModelInfo& info = model.info;
  info.one_precision = member(read_json_file(files.folder / "config.json"), kRoundedMark) == true;
  if (info.one_precision && precision != Precision::kInt8)
    throw Error("This copy of the model holds only its 8-bit weights, so it runs at no other precision.");
  info.precision = name_in(kPrecisionNames, precision);
  if (const fs::path path = files.folder / "generation_config.json"; fs::exists(path)) {
    info.end_tokens = read_json_file(path, read_end_tokens);
    info.makers_dials = dials_if_sound([&] { return read_json_file(path, makers_dials); }, progress);
  }
  if (info.end_tokens.empty())
    info.end_tokens = read_json_file(files.folder / "config.json", read_end_tokens);
  return model;
}

OpenedModel open_gguf(const ModelFiles& files, Precision precision, std::optional<int> context,
                      const Progress& progress) {
  const fs::path& path = files.gguf;
  const GgufHeader header = read_gguf_header(path);
  auto checkpoint = std::make_unique<GgufCheckpoint>(header, context);
  const bool asks_to_round = precision == Precision::kInt8 || precision == Precision::kInt4;
  if (asks_to_round && checkpoint->is_rounded()) {
    progress.notice(fmt::format("The file's {} weights are rounded already, so they run as they are.",
                                checkpoint->mix()));
    precision = Precision::kStored;
  }
  ModelInfo info{
      .precision = precision == Precision::kStored ? checkpoint->mix() : name_in(kPrecisionNames, precision),
      .widened = checkpoint->widened()};
  if (precision == Precision::kFull && checkpoint->is_rounded()) info.precision = checkpoint->mix() + " full";
  TextRules text = text_rules_in(header, files);
  info.end_tokens = naming_the_file(path, [&] { return gguf_end_tokens(header.metadata, text.tokenizer); });
  info.makers_dials = dials_if_sound([&] { return makers_dials_in(header.metadata); }, progress);
  return {std::move(checkpoint), std::move(text), precision, std::move(info)};
}

// The end token that closes a message goes first. In Gemma and Phi, that is not the one that ends a text.
void put_closing_token_first(TokenIds& ends, const TextRules& text) {
  if (const auto named = text.tokenizer.find(text.chat_template->closing_token())) {
    if (std::ranges::count(ends, *named) == 0) ends.push_back(*named);  // Qwen3.5's config.json lacks it.
    std::ranges::stable_partition(ends, [&](TokenId id) { return id == named; });
  }
  if (ends.size() < 2) return;
  try {
    const Chat chat{{{"user", "Hello"}, {"assistant", "Hello"}, {"user", "Hello"}}};
    const TokenIds written = text.chat_template->render(chat, text.tokenizer).ids;
    std::ranges::stable_partition(ends, [&](TokenId id) { return std::ranges::count(written, id) > 0; });
  } catch (const Error&) {
    return;  // The first real message will show the fault.
  }
}

}  // namespace

Tokenizer open_tokenizer(const ModelFiles& files) {
  return files.gguf.empty() ? load_tokenizer(files.folder) : tokenizer_in(read_gguf_header(files.gguf));
}

TextRules open_text_rules(const ModelFiles& files) {
  if (!files.gguf.empty()) return text_rules_in(read_gguf_header(files.gguf), files);
  return {load_tokenizer(files.folder), ChatTemplate::load(files.folder)};
}

int read_model_context(const ModelFiles& files) {
  if (files.gguf.empty()) return read_json_file(files.folder / "config.json", read_context);
  const Json metadata = read_gguf_header(files.gguf).metadata;
  return naming_the_file(files.gguf, [&] {
    return read_context({{"max_position_embeddings", or_null(gguf_context(metadata))}});
  });
}

OpenedModel open_model(const ModelFiles& files, std::optional<Precision> precision,
                       std::optional<int> context, const Progress& progress) {
  OpenedModel model = files.gguf.empty()
                          ? open_folder(files, precision.value_or(Precision::kInt8), context, progress)
                          : open_gguf(files, precision.value_or(Precision::kStored), context, progress);
  ModelInfo& info = model.info;
  info.name = files.name;
  info.revision = files.revision;
  // Other RoPE factors give other scores, so they make it another model.
  for (const Rope& rope : model.checkpoint->config().ropes) {
    if (!rope.variant.empty())
      info.revision = info.revision ? *info.revision + "+" + rope.variant : rope.variant;
  }
  if (const auto& chat_template = model.text.chat_template) {
    info.chats = true;
    info.thinks = chat_template->has_thinking_switch();
    put_closing_token_first(info.end_tokens, model.text);
  }
  return model;
}

std::optional<std::string> fingerprint_of(const ModelFiles& model, const Checkpoint& checkpoint,
                                          const Progress& progress) {
  if (model.revision || model.fingerprint) return model.fingerprint;
  std::vector<fs::path> files(checkpoint.files().begin(), checkpoint.files().end());
  // A folder keeps its settings and its vocabulary beside its weights, and those change the scores too.
  for (const char* name : {"config.json", "tokenizer.json"}) {
    if (model.gguf.empty() && fs::exists(model.folder / name)) files.push_back(model.folder / name);
  }
  return fingerprint_of(files, progress);
}

}  // namespace seeit
