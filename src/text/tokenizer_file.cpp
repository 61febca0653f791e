#include "text/tokenizer_file.h"

#include <algorithm>
#include <cctype>

#include "support/json.h"

namespace seeit {
namespace {

constexpr TokenId kMaxVocabulary = 1 << 21;
constexpr std::string_view kGpt2Words =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

[[noreturn]] void unsupported(std::string_view feature) {
  throw Error(
      "{} is not supported. Use a model with a byte-level BPE tokenizer, such as Qwen, Llama 3 or SmolLM2.",
      feature);
}

TokenId read_id(const Json& value) {
  const auto id = checked<TokenId>(value, "A token id");
  if (id < 0 || id >= kMaxVocabulary)
    throw Error("The token id {} is outside 0 to {}.", id, kMaxVocabulary - 1);
  return id;
}

// Calls `read` with the type and JSON of each step. A "Sequence" holds its steps under `list`.
template <class Read>
void for_each_step(const Json& step, std::string_view list, Read read) {
  if (step.is_null()) return;
  const auto type = field<std::string>(step, "type");
  if (type != "Sequence") return read(type, step);
  for (const Json& inner : member(step, list)) for_each_step(inner, list, read);
}

std::pair<std::string_view, std::string_view> read_merge(const Json& merge) {
  const auto text = [](const Json& value) { return std::string_view(value.get_ref<const std::string&>()); };
  if (merge.is_array() && merge.size() == 2 && merge[0].is_string() && merge[1].is_string()) {
    return {text(merge[0]), text(merge[1])};
  }
  const std::size_t space = merge.is_string() ? text(merge).find(' ') : std::string_view::npos;
  if (space == std::string_view::npos) throw Error("The merge {} is not a pair of tokens.", excerpt(merge));
  return {text(merge).substr(0, space), text(merge).substr(space + 1)};
}

Bpe read_bpe(const Json& model) {
  if (const auto type = field<std::string>(model, "type", "BPE"); type != "BPE")
    unsupported("The model " + type);
  if (field(model, "byte_fallback", false)) unsupported("SentencePiece's byte_fallback");
  if (field(model, "dropout", 0.0) != 0) unsupported("dropout");
  for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"}) {
    if (!field<std::string>(model, affix, "").empty()) unsupported(affix);
  }
  if (!member(model, "vocab").is_object() || !member(model, "merges").is_array()) {
    throw Error("\"model\" needs a \"vocab\" and \"merges\". Download or copy the file again.");
  }

  std::vector<std::string> pieces;
  for (const auto& [text, value] : member(model, "vocab").items()) {
    const TokenId id = read_id(value);
    if (id >= std::ssize(pieces)) pieces.resize(id + 1);
    pieces[id] = bytes_from_printable(text);
  }
  const auto single_bytes = std::ranges::count(pieces, 1U, &std::string::size);
  if (single_bytes < 256 && !member(model, "unk_token").is_null())
    unsupported("An unk_token for missing bytes");

  Bpe bpe(std::move(pieces));
  std::int32_t rank = 0;
  for (const Json& merge : member(model, "merges")) {
    const auto [left, right] = read_merge(merge);
    if (!bpe.add_merge(bytes_from_printable(left), bytes_from_printable(right), rank++)) {
      throw Error("The merge {} uses a token that is not in the vocabulary.", excerpt(merge));
    }
  }
  if (field(model, "ignore_merges", false)) bpe.prefer_whole_words();
  return bpe;
}

std::vector<NormalForm> read_normal_forms(const Json& normalizer) {
  static const std::map<std::string, NormalForm> known = {{"NFC", NormalForm::kNfc},
                                                          {"NFD", NormalForm::kNfd},
                                                          {"NFKC", NormalForm::kNfkc},
                                                          {"NFKD", NormalForm::kNfkd}};
  std::vector<NormalForm> forms;
  for_each_step(normalizer, "normalizers", [&](const std::string& type, const Json&) {
    if (!known.contains(type)) unsupported("The normalizer " + type);
    forms.push_back(known.at(type));
  });
  return forms;
}

std::vector<WordSplitter> read_splitters(const Json& pre_tokenizer) {
  std::vector<WordSplitter> splitters;
  bool byte_level = false;
  for_each_step(pre_tokenizer, "pretokenizers", [&](const std::string& type, const Json& step) {
    if (byte_level) unsupported("A pre-tokenizer after ByteLevel");
    WordSplitter& splitter = splitters.emplace_back();
    if (type == "ByteLevel") {
      byte_level = true;
      splitter.adds_prefix_space = field(step, "add_prefix_space", true);
      if (field(step, "use_regex", true)) splitter.pattern.emplace(kGpt2Words);
    } else if (type == "Digits") {
      splitter.pattern.emplace(field(step, "individual_digits", false) ? "\\p{N}" : "\\p{N}+");
    } else if (type == "Split") {
      const auto behavior = field<std::string>(step, "behavior");
      splitter.keeps_only_matches = behavior == "Removed" && field(step, "invert", false);
      if (behavior != "Isolated" && !splitter.keeps_only_matches)
        unsupported("The Split behavior " + behavior);
      const auto pattern = optional_field<std::string>(member(step, "pattern"), "Regex");
      if (!pattern) unsupported("A Split without a Regex");
      splitter.pattern.emplace(*pattern);
    } else {
      unsupported("The pre-tokenizer " + type);
    }
  });
  if (!byte_level) unsupported("A tokenizer without a ByteLevel step");
  return splitters;
}

void read_surrounding_tokens(const Json& post_processor, Tokenizer::Rules& rules) {
  for_each_step(post_processor, "processors", [&](const std::string& type, const Json& step) {
    if (type == "ByteLevel") return;  // It only adjusts offsets.
    if (type != "TemplateProcessing") unsupported("The post-processor " + type);
    TokenIds* side = &rules.start_tokens;
    for (const Json& part : member(step, "single")) {
      if (part.contains("Sequence")) {
        side = &rules.finish_tokens;
        continue;
      }
      const auto name = field<std::string>(member(part, "SpecialToken"), "id");
      for (const Json& id : member(member(member(step, "special_tokens"), name), "ids"))
        side->push_back(read_id(id));
    }
  });
}

AddedToken read_added_token(const Json& token) {
  if (field(token, "single_word", false)) unsupported("An added token with single_word");
  AddedToken added{.text = field<std::string>(token, "content"),
                   .id = read_id(member(token, "id")),
                   .special = field(token, "special", false),
                   .normalized = field(token, "normalized", false),
                   .strips_left = field(token, "lstrip", false),
                   .strips_right = field(token, "rstrip", false)};
  if (added.text.empty()) throw Error("The added token {} has no text.", added.id);
  return added;
}

// Some models list further added tokens only in tokenizer_config.json.
std::vector<AddedToken> read_configured_tokens(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  return read_json_file(path, [](const Json& config) {
    std::vector<AddedToken> tokens;
    for (const auto& [id, entry] : member(config, "added_tokens_decoder").items()) {
      Json token = entry.is_object() ? entry : Json::object();
      token["id"] = parse_json(id, "A token id");
      tokens.push_back(read_added_token(token));
    }
    return tokens;
  });
}

}  // namespace

std::string bytes_from_printable(std::string_view text) {
  static const std::vector<int> byte_of = [] {
    std::vector<int> table(256, -1);
    for (int byte = 0; byte < 256; ++byte) {
      if ((byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD)) {
        table[byte] = byte;
      } else {
        table.push_back(byte);
      }
    }
    return table;
  }();
  std::string bytes;
  while (!text.empty()) {
    char32_t character = 0;
    const std::size_t length = character_length(text, &character);
    if (length == 0 || character >= byte_of.size() || byte_of[character] < 0) return {};
    bytes += static_cast<char>(byte_of[character]);
    text.remove_prefix(length);
  }
  return bytes;
}

Tokenizer load_tokenizer(const std::filesystem::path& folder) {
  const std::vector<AddedToken> configured = read_configured_tokens(folder / "tokenizer_config.json");
  return read_json_file(folder / "tokenizer.json", [&](const Json& file) {
    Bpe bpe = read_bpe(member(file, "model"));
    Tokenizer::Rules rules;
    rules.normal_forms = read_normal_forms(member(file, "normalizer"));
    rules.splitters = read_splitters(member(file, "pre_tokenizer"));
    read_surrounding_tokens(member(file, "post_processor"), rules);

    std::map<TokenId, AddedToken> added;
    for (const AddedToken& token : configured) added[token.id] = token;
    for (const Json& entry : member(file, "added_tokens")) {
      AddedToken token = read_added_token(entry);
      added[token.id] = token;
    }
    for (auto& [id, token] : added) rules.added.push_back(std::move(token));
    return Tokenizer(std::move(bpe), std::move(rules));
  });
}

}  // namespace seeit
