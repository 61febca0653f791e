#include "text/tokenizer_file.h"

#include <algorithm>
#include <cctype>

#include "support/json.h"
#include "text/sentence_piece.h"

namespace seeit {
namespace {

[[noreturn]] void unsupported(std::string_view feature) {
  throw Error("{} is not supported. Use a model with a BPE tokenizer, such as Qwen, Llama, Gemma or Mistral.",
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

Bpe read_bpe(const Json& model, bool marks_spaces) {
  if (const auto type = field<std::string>(model, "type", "BPE"); type != "BPE")
    unsupported("The model " + type);
  if (field(model, "byte_fallback", false) != marks_spaces)
    unsupported(marks_spaces ? "SentencePiece without byte_fallback"
                             : "byte_fallback without SentencePiece's mark for a space");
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
    pieces[id] = marks_spaces ? text : bytes_from_printable(text);
  }
  const auto single_bytes = std::ranges::count(pieces, 1U, &std::string::size);
  if (!marks_spaces && single_bytes < 256 && !member(model, "unk_token").is_null())
    unsupported("An unk_token for missing bytes");

  Bpe bpe = marks_spaces ? sentence_piece_bpe(std::move(pieces)) : Bpe(std::move(pieces));
  add_merges(bpe, member(model, "merges"), marks_spaces ? with_real_spaces : bytes_from_printable);
  if (field(model, "ignore_merges", false)) bpe.prefer_whole_words();
  return bpe;
}

bool is_about_spaces(const Json& step) {
  return member(member(step, "pattern"), "String") == " ";
}

void read_normalizer(const Json& normalizer, Tokenizer::Rules& rules) {
  static const std::map<std::string, NormalForm> known = {{"NFC", NormalForm::kNfc},
                                                          {"NFD", NormalForm::kNfd},
                                                          {"NFKC", NormalForm::kNfkc},
                                                          {"NFKD", NormalForm::kNfkd}};
  for_each_step(normalizer, "normalizers", [&](const std::string& type, const Json& step) {
    if (type == "Prepend" && member(step, "prepend") == kSpaceMark) {
      rules.space_prefix = SpacePrefix::kEveryStretch;
    } else if (type == "Replace" && is_about_spaces(step) && member(step, "content") == kSpaceMark) {
      rules.marks_spaces = true;
    } else if (known.contains(type) && !rules.marks_spaces) {
      rules.normal_forms.push_back(known.at(type));
    } else {
      unsupported("The normalizer " + type);
    }
  });
}

void read_metaspace(const Json& step, Tokenizer::Rules& rules) {
  if (member(step, "replacement") != kSpaceMark) unsupported("A Metaspace with another mark than ▁");
  rules.marks_spaces = true;
  const auto scheme =
      field<std::string>(step, "prepend_scheme", field(step, "add_prefix_space", true) ? "always" : "never");
  if (scheme != "never" && rules.space_prefix == SpacePrefix::kNone)
    rules.space_prefix =
        scheme == "first" ? SpacePrefix::kFirstStretchWithout : SpacePrefix::kEveryStretchWithout;
  if (field(step, "split", true)) rules.splitters.push_back({.pattern = Regex(" [^ ]*")});
}

WordSplitter read_split(const Json& step) {
  const auto behavior = field<std::string>(step, "behavior");
  const bool keeps_only_matches = behavior == "Removed" && field(step, "invert", false);
  if (behavior != "Isolated" && !keeps_only_matches) unsupported("The Split behavior " + behavior);
  const auto pattern = optional_field<std::string>(member(step, "pattern"), "Regex");
  if (!pattern) unsupported("A Split without a Regex");
  return {.pattern = Regex(*pattern), .keeps_only_matches = keeps_only_matches};
}

void read_splitters(const Json& pre_tokenizer, Tokenizer::Rules& rules) {
  bool byte_level = false;
  for_each_step(pre_tokenizer, "pretokenizers", [&](const std::string& type, const Json& step) {
    if (byte_level) unsupported("A pre-tokenizer after ByteLevel");
    if (type == "ByteLevel" && !rules.marks_spaces) {
      byte_level = true;
      WordSplitter& splitter = rules.splitters.emplace_back(
          WordSplitter{.adds_prefix_space = field(step, "add_prefix_space", true)});
      if (field(step, "use_regex", true)) splitter.pattern.emplace(kGpt2Words);
    } else if (type == "Metaspace" && rules.splitters.empty()) {
      read_metaspace(step, rules);
    } else if (type == "Digits") {
      rules.splitters.push_back(
          {.pattern = Regex(field(step, "individual_digits", false) ? "\\p{N}" : "\\p{N}+")});
    } else if (type == "Split" && !rules.marks_spaces) {
      rules.splitters.push_back(read_split(step));
    } else if (type != "Split" || !is_about_spaces(step)) {  // Gemma splits at spaces once it has none left.
      unsupported("The pre-tokenizer " + type);
    }
  });
  if (!byte_level && !rules.marks_spaces) unsupported("A tokenizer without a ByteLevel step");
}

// An added token is written as the vocabulary writes it, and a normalised one is looked for as such.
void unmark_spaces(AddedToken& token, SpacePrefix prefix) {
  if (token.special) return;
  if (token.normalized)
    token.text = (prefix == SpacePrefix::kEveryStretch ? " " : "") + with_real_spaces(token.text);
  token.bytes = with_real_spaces(token.text);
}

void read_surrounding_tokens(const Json& post_processor, Tokenizer::Rules& rules) {
  for_each_step(post_processor, "processors", [&](const std::string& type, const Json& step) {
    if (type == "ByteLevel") return;  // ByteLevel only adjusts offsets.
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

// Gives the byte that each character stands for, or -1.
const std::vector<int>& byte_of_printable() {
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
  return byte_of;
}

}  // namespace

std::string printable_from_bytes(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    const auto character = std::ranges::find(byte_of_printable(), byte) - byte_of_printable().begin();
    append_character(text, static_cast<char32_t>(character));
  }
  return text;
}

std::string bytes_from_printable(std::string_view text) {
  const std::vector<int>& byte_of = byte_of_printable();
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

void add_merges(Bpe& bpe, const Json& merges, std::string (*bytes_of)(std::string_view)) {
  std::int32_t rank = 0;
  for (const Json& merge : merges) {
    const auto [left, right] = read_merge(merge);
    if (!bpe.add_merge(bytes_of(left), bytes_of(right), rank++))
      throw Error("The merge {} uses a token that is not in the vocabulary.", excerpt(merge));
  }
}

Tokenizer load_tokenizer(const std::filesystem::path& folder) {
  const std::vector<AddedToken> configured = read_configured_tokens(folder / "tokenizer_config.json");
  return read_json_file(folder / "tokenizer.json", [&](const Json& file) {
    Tokenizer::Rules rules;
    read_normalizer(member(file, "normalizer"), rules);
    read_splitters(member(file, "pre_tokenizer"), rules);
    Bpe bpe = read_bpe(member(file, "model"), rules.marks_spaces);
    if (rules.marks_spaces) rules.splitters.push_back(cut_where_no_token_spans(bpe));
    read_surrounding_tokens(member(file, "post_processor"), rules);

    std::map<TokenId, AddedToken> added;
    for (const AddedToken& token : configured) added[token.id] = token;
    for (const Json& entry : member(file, "added_tokens")) {
      AddedToken token = read_added_token(entry);
      added[token.id] = token;
    }
    for (auto& [id, token] : added) {
      if (rules.marks_spaces) unmark_spaces(token, rules.space_prefix);
      rules.added.push_back(std::move(token));
    }
    return Tokenizer(std::move(bpe), std::move(rules));
  });
}

}  // namespace seeit
