#include "text/gguf_text.h"

#include <algorithm>
#include <cmath>

#include "text/gguf_word_rules.h"
#include "text/go_template.h"
#include "text/ollama_renderers.h"
#include "text/sentence_piece.h"
#include "text/tokenizer_file.h"

namespace seeit {
namespace {

enum class TokenKind : std::uint8_t { kNormal = 1, kUnknown, kControl, kUserDefined, kUnused, kByte };

// A file names one end token, and many models have two. Those of these names end an answer too.
constexpr std::array<std::string_view, 10> kEndNames = {
    "<|eot_id|>",       "<|im_end|>",    "<|end|>",    "<end_of_turn>",   "<turn|>",
    "<|tool_response>", "<|endoftext|>", "<|eom_id|>", "<|end_of_text|>", "<｜end▁of▁sentence｜>"};

std::string key(std::string_view name) {
  return fmt::format("tokenizer.ggml.{}", name);
}

// Gemma 4 has SentencePiece's characters, but a list of merges in place of scores. Ollama's converter says so
// only in the second way.
bool is_gemma4(const Json& metadata) {
  return member(metadata, key("model")) == "gemma4" ||
         (member(metadata, key("pre")) == "gemma4" && metadata.contains(key("merges")));
}

bool is_sentence_piece(const Json& metadata) {
  return member(metadata, key("model")) == "llama" || is_gemma4(metadata);
}

bool has_llama3_vocabulary(const Json& metadata) {
  constexpr std::size_t kHeaderStart = 128'006;
  const Json& tokens = member(metadata, key("tokens"));
  return tokens.is_array() && tokens.size() > kHeaderStart && tokens[kHeaderStart] == "<|start_header_id|>";
}

std::string rule_name(const Json& metadata) {
  return gguf_word_rule(metadata).value_or("");
}

// `name` is "bos", "eos" or the like. SentencePiece has usual ids for those two.
std::optional<TokenId> named_id(const Json& metadata, std::string_view name) {
  const auto count = static_cast<int>(member(metadata, key("tokens")).size());
  const std::string setting = key(fmt::format("{}_token_id", name));
  if (member(metadata, setting) == UINT32_MAX || member(metadata, setting) == -1) return std::nullopt;
  if (const auto id = field_between(metadata, setting, 0, count - 1)) return id;
  if (!is_sentence_piece(metadata) || (name != "bos" && name != "eos")) return std::nullopt;
  return name == "bos" ? 1 : 2;
}

// Phi-3 drops the spaces after its special tokens. The file cannot say so, and llama.cpp goes by the name.
bool strips_after_specials(const Json& metadata) {
  const std::string name = fold_case(TextDecoder().push(field<std::string>(metadata, "general.name", "")));
  return name.find("phi-3") != std::string::npos || name.find("phi3") != std::string::npos;
}

// llama.cpp matches whatever looks like an end token whole, even where the file calls it a normal one.
TokenKind kind_of(std::string_view text, TokenKind given) {
  if (std::ranges::count(kEndNames, text) > 0) return TokenKind::kControl;
  return given == TokenKind::kNormal && (text == "</s>" || text == "<eos>") ? TokenKind::kUserDefined : given;
}

// Lists the tokens that are matched whole, and clears their texts and those of padding.
std::vector<AddedToken> take_added_tokens(const Json& metadata, std::vector<std::string>& texts) {
  using enum TokenKind;
  const auto kinds = field(metadata, key("token_type"), std::vector<std::uint8_t>(texts.size(), 1));
  if (kinds.size() != texts.size())
    throw Error("It has {} tokens, and the types of {}.", texts.size(), kinds.size());
  const bool strips = strips_after_specials(metadata);
  std::vector<AddedToken> added;
  for (TokenId id = 0; id < std::ssize(texts); ++id) {
    std::string& text = texts[id];
    const auto given = static_cast<TokenKind>(kinds[id]);
    const TokenKind kind =
        text == "</s>" && is_gemma4(metadata) ? given : kind_of(text, given);  // There it is HTML.
    if (kind == kNormal || kind == kByte) continue;
    if (kind != kUnused && !text.empty()) {
      require_utf8(text, fmt::format("Token {}", id));
      added.push_back(
          {.text = text,
           .id = id,
           .special = kind != kUserDefined,
           .strips_right = strips && text != "<s>" && text != "<unk>" && text != "<|endoftext|>",
           .bytes = kind == kUserDefined && is_sentence_piece(metadata) ? with_real_spaces(text) : ""});
    }
    // A list of merges may name an added token, but scores must never make a special one out of plain text.
    if (kind == kUnused || (is_sentence_piece(metadata) && !is_gemma4(metadata) && kind != kUserDefined))
      text.clear();
  }
  return added;
}

Bpe read_sentence_piece(const Json& metadata, std::vector<std::string> texts, Tokenizer::Rules& rules) {
  const std::size_t count = texts.size();
  Bpe bpe = sentence_piece_bpe(std::move(texts));
  if (is_gemma4(metadata)) {
    add_merges(bpe, list_field(metadata, key("merges")), with_real_spaces);
  } else {
    const auto scores = field<std::vector<float>>(metadata, key("scores"));
    if (scores.size() != count || std::ranges::any_of(scores, [](float score) { return std::isnan(score); }))
      throw Error("It lacks a score for some of its {} tokens.", count);
    bpe.merge_by_scores(scores);
    if (field(metadata, key("add_space_prefix"), true)) rules.space_prefix = SpacePrefix::kEveryStretch;
  }
  rules.marks_spaces = true;
  rules.splitters.push_back(cut_where_no_token_spans(bpe));
  return bpe;
}

Bpe read_byte_level(const Json& metadata, std::vector<std::string> texts, const WordRule& rule,
                    Tokenizer::Rules& rules) {
  for (std::string& text : texts) text = bytes_from_printable(text);
  Bpe bpe(std::move(texts));
  add_merges(bpe, list_field(metadata, key("merges")), bytes_from_printable);
  if (rule.prefers_whole_words) bpe.prefer_whole_words();
  for (const std::string& pattern : rule.patterns) rules.splitters.push_back({.pattern = Regex(pattern)});
  return bpe;
}

}  // namespace

std::optional<std::string> gguf_word_rule(const Json& metadata) {
  if (member(metadata, key("model")) != "gpt2") return std::nullopt;
  auto named = field<std::string>(metadata, key("pre"), "");
  // Ollama's converter writes "default" for a rule that it does not know.
  if (!named.empty() && named != "default") return named;
  const Json& architecture = member(metadata, "general.architecture");
  if (architecture == "qwen2" || architecture == "qwen3" || architecture == "qwen3moe") return "qwen2";
  if (architecture == "qwen35" || architecture == "qwen35moe") return "qwen35";
  if (architecture == "lfm2") return "lfm2";
  if (architecture == "mistral3") return "tekken";
  if (architecture == "gpt2") return "gpt-2";
  if (has_llama3_vocabulary(metadata)) return "llama-bpe";
  if (!named.empty()) return named;
  throw Error(
      "It does not say how to split text into words (tokenizer.ggml.pre), so the model would get the wrong "
      "tokens. Get a newer file of this model, or convert it again with a current llama.cpp.");
}

std::optional<std::string> unsupported_in_gguf_tokenizer(const Json& metadata) {
  for (const char* name : {"normalizer.lowercase", "normalizer.strip_accents"}) {
    if (member(metadata, key(name)) == true) return "setting " + key(name);
  }
  if (!member(metadata, key("suppress_tokens")).empty()) return "setting " + key("suppress_tokens");
  if (is_sentence_piece(metadata)) return std::nullopt;
  if (const auto kind = field<std::string>(metadata, key("model")); kind != "gpt2")
    return "kind of tokenizer " + excerpt(kind);
  if (find_word_rule(rule_name(metadata)) == nullptr)
    return "word-splitting rule " + excerpt(rule_name(metadata));
  return std::nullopt;
}

Tokenizer gguf_tokenizer(const Json& metadata) {
  if (const auto lack = unsupported_in_gguf_tokenizer(metadata))
    throw Error("The {} is not supported.", *lack);
  if (list_field(metadata, key("tokens")).size() > kMaxVocabulary)
    throw Error("It has more than {} tokens.", kMaxVocabulary);
  auto texts = field<std::vector<std::string>>(metadata, key("tokens"));
  Tokenizer::Rules rules{.added = take_added_tokens(metadata, texts), .strips_only_ascii = true};
  const WordRule* rule = is_sentence_piece(metadata) ? nullptr : find_word_rule(rule_name(metadata));
  Bpe bpe = rule != nullptr ? read_byte_level(metadata, std::move(texts), *rule, rules)
                            : read_sentence_piece(metadata, std::move(texts), rules);
  const auto start = named_id(metadata, "bos");
  // Gemma 4 needs its start token, though early files say otherwise.
  if (start && (is_gemma4(metadata) ||
                field(metadata, key("add_bos_token"), rule == nullptr || rule->usually_starts_text)))
    rules.start_tokens = {*start};
  if (const auto end = named_id(metadata, "eos"); end && field(metadata, key("add_eos_token"), false))
    rules.finish_tokens = {*end};
  return {std::move(bpe), std::move(rules)};
}

std::string gguf_template_source(const Json& metadata, std::string_view ollama_template) {
  std::string source = field<std::string>(metadata, "tokenizer.chat_template", "");
  if (source.empty()) {
    source = ollama_template.starts_with(kOllamaRenderer)
                 ? jinja_for_ollama_renderer(ollama_template.substr(kOllamaRenderer.size()), metadata)
                 : jinja_from_ollama_template(ollama_template);
  }
  require_utf8(source, "The chat template");
  return source;
}

std::unique_ptr<ChatTemplate> gguf_chat_template(const Json& metadata, std::string_view ollama_template,
                                                 const Tokenizer& tokenizer) {
  const std::string source = gguf_template_source(metadata, ollama_template);
  if (source.empty()) return nullptr;
  std::map<std::string, std::string> named;
  for (const auto& [theirs, ours] :
       {std::pair("bos", "bos_token"), {"eos", "eos_token"}, {"padding", "pad_token"}}) {
    if (const auto id = named_id(metadata, theirs)) named[ours] = tokenizer.bytes(*id);
  }
  // llama.cpp starts every prompt with the start token if the file asks for one, whatever the template
  // writes.
  std::string start;
  for (const TokenId id : tokenizer.start_tokens()) start += tokenizer.bytes(id);
  return std::make_unique<ChatTemplate>(source, std::move(named), std::move(start));
}

TokenIds gguf_end_tokens(const Json& metadata, const Tokenizer& tokenizer) {
  TokenIds ends;
  const auto add = [&](std::optional<TokenId> id) {
    if (id && std::ranges::count(ends, *id) == 0) ends.push_back(*id);
  };
  for (const char* name : {"eos", "eot", "eom"}) add(named_id(metadata, name));
  for (const TokenId id : field<TokenIds>(metadata, key("eos_token_ids"), {})) {
    if (id >= 0 && id < tokenizer.size()) add(id);
  }
  for (const std::string_view name : kEndNames) add(tokenizer.find(name));
  if (is_gemma4(metadata)) add(tokenizer.find("<eos>"));
  return ends;
}

}  // namespace seeit
