#include "text/tokenizer.h"

#include <algorithm>

#include "support/error.h"
#include "text/sentence_piece.h"

namespace seeit {
namespace {

std::string_view strip_spaces(std::string_view text, bool left, bool right, bool only_ascii) {
  if (!left && !right) return text;
  static const Regex any_spaces("\\s+");
  static const Regex ascii_spaces("[\\t-\\r ]+");
  std::string_view kept = text;
  (only_ascii ? ascii_spaces : any_spaces).split(text, [&](std::string_view piece, bool is_space) {
    if (!is_space || kept.empty()) return;
    if (left && piece.begin() == text.begin()) {
      kept.remove_prefix(piece.size());
    } else if (right && piece.end() == text.end()) {
      kept.remove_suffix(piece.size());
    }
  });
  return kept;
}

bool overlaps(std::span<const ByteRange> ranges, std::size_t begin, std::size_t end) {
  const auto first = std::ranges::upper_bound(ranges, begin, {}, &ByteRange::end);
  return first != ranges.end() && first->begin < end;
}

}  // namespace

// The work of one call to encode().
class Tokenizer::Encoding {
 public:
  Encoding(const Tokenizer& tokenizer, std::span<const ByteRange> plain, SpacePrefix prefix,
           std::vector<std::size_t>* word_starts = nullptr)
      : tokenizer_(tokenizer), plain_(plain), prefix_(prefix), word_starts_(word_starts) {}

  TokenIds run(std::string_view text) && {
    const Rules& rules = tokenizer_.rules_;
    cut_at_added_tokens(text, false, [&](std::string_view stretch) {
      const bool first = stretch.data() == text.data();
      std::string normalized;
      if (rules.marks_spaces || !rules.normal_forms.empty())
        stretch = normalized = tokenizer_.normalized(stretch);
      if (prefix_ == SpacePrefix::kEveryStretch) stretch = normalized = " " + std::string(stretch);
      cut_at_added_tokens(stretch, true, [&](std::string_view rest) {
        const bool wants_space =
            prefix_ == SpacePrefix::kEveryStretchWithout ||
            (prefix_ == SpacePrefix::kFirstStretchWithout && first && rest.data() == stretch.data());
        wants_space && !rest.starts_with(' ') ? cut_into_words(" " + std::string(rest), 0)
                                              : cut_into_words(rest, 0);
      });
    });
    return std::move(ids_);
  }

 private:
  const AddedToken* added_token_at(std::string_view text, std::size_t at, bool normalized) const {
    for (const AddedToken* token : tokenizer_.added_by_first_byte_[static_cast<unsigned char>(text[at])]) {
      // Special tokens always go in the first pass, while the plain ranges still line up with the text.
      if ((token->normalized && !token->special) != normalized) continue;
      if (!text.substr(at).starts_with(token->text)) continue;
      if (!token->special || !overlaps(plain_, at, at + token->text.size())) return token;
    }
    return nullptr;
  }

  template <class TakeStretch>
  void cut_at_added_tokens(std::string_view text, bool normalized, TakeStretch take) {
    std::size_t start = 0;
    bool strip_left = false;
    for (std::size_t at = 0; at <= text.size();) {
      const AddedToken* token = at < text.size() ? added_token_at(text, at, normalized) : nullptr;
      if (token != nullptr || at == text.size()) {
        const bool strip_right = token != nullptr && token->strips_left;
        const std::string_view stretch = strip_spaces(text.substr(start, at - start), strip_left, strip_right,
                                                      tokenizer_.rules_.strips_only_ascii);
        if (!stretch.empty()) take(stretch);
      }
      if (token == nullptr) {
        ++at;
        continue;
      }
      start_word();
      ids_.push_back(token->id);
      strip_left = token->strips_right;
      start = at += token->text.size();
      // In llama.cpp the spaces go before an added token can be found among them.
      if (strip_left && tokenizer_.rules_.strips_only_ascii)
        at = std::min(text.find_first_not_of(" \t\n\v\f\r", at), text.size());
    }
  }

  void cut_into_words(std::string_view text, std::size_t step) {
    const std::vector<WordSplitter>& splitters = tokenizer_.rules_.splitters;
    if (step == splitters.size()) {
      start_word();
      tokenizer_.bpe_.encode(text, ids_);
      return;
    }
    const WordSplitter& splitter = splitters[step];
    std::string spaced;
    if (splitter.adds_prefix_space && !text.starts_with(' ')) text = spaced.append(" ").append(text);
    if (splitter.pattern) {
      splitter.pattern->split(text, [&](std::string_view piece, bool matched) {
        if (matched || !splitter.keeps_only_matches) cut_into_words(piece, step + 1);
      });
    } else {
      cut_into_words(text, step + 1);
    }
  }

  void start_word() {
    if (word_starts_ != nullptr) word_starts_->push_back(ids_.size());
  }

  const Tokenizer& tokenizer_;
  std::span<const ByteRange> plain_;
  SpacePrefix prefix_;
  std::vector<std::size_t>* word_starts_;
  TokenIds ids_;
};

Tokenizer::Tokenizer(Bpe bpe, Rules rules)
    : bpe_(std::move(bpe)), rules_(std::move(rules)), size_(static_cast<int>(bpe_.pieces().size())) {
  std::ranges::stable_sort(rules_.added, std::greater{},
                           [](const AddedToken& token) { return token.text.size(); });
  for (const AddedToken& token : rules_.added) {
    added_by_id_[token.id] = &token;
    added_by_first_byte_[static_cast<unsigned char>(token.text.at(0))].push_back(&token);
    size_ = std::max(size_, token.id + 1);
  }
}

TokenIds Tokenizer::encode(std::string_view text, std::span<const ByteRange> plain) const {
  require_utf8(text, "The text");
  return Encoding(*this, plain, rules_.space_prefix).run(text);
}

TokenIds Tokenizer::encode_plain(std::string_view text) const {
  require_utf8(text, "The text");
  const ByteRange all{0, text.size()};
  return Encoding(*this, {&all, 1}, SpacePrefix::kNone).run(text);
}

TokenIds Tokenizer::encode_words(std::string_view text, std::vector<std::size_t>& word_starts) const {
  require_utf8(text, "The text");
  const ByteRange all{0, text.size()};
  return Encoding(*this, {&all, 1}, rules_.space_prefix, &word_starts).run(text);
}

TokenIds Tokenizer::encode_document(std::string_view text) const {
  TokenIds ids = encode(text);
  ids.insert(ids.begin(), rules_.start_tokens.begin(), rules_.start_tokens.end());
  ids.insert(ids.end(), rules_.finish_tokens.begin(), rules_.finish_tokens.end());
  return ids;
}

std::string_view Tokenizer::bytes(TokenId id) const {
  if (const auto added = added_by_id_.find(id); added != added_by_id_.end())
    return added->second->bytes.empty() ? added->second->text : added->second->bytes;
  if (id < 0 || id >= std::ssize(bpe_.pieces())) return {};
  return bpe_.pieces()[id];
}

std::vector<std::string> Tokenizer::special_texts(std::string_view) const {
  std::vector<std::string> texts;
  for (const AddedToken& token : rules_.added) {
    if (token.special) texts.push_back(token.text);
  }
  return texts;
}

std::string Tokenizer::normalized(std::string_view text) const {
  std::string result(text);
  for (const NormalForm form : rules_.normal_forms) result = normalize(result, form);
  return rules_.marks_spaces ? with_real_spaces(result) : result;
}

bool Tokenizer::is_special(TokenId id) const {
  const auto added = added_by_id_.find(id);
  return added != added_by_id_.end() && added->second->special;
}

std::optional<TokenId> Tokenizer::find(std::string_view text) const {
  const auto added = std::ranges::find(rules_.added, text, &AddedToken::text);
  return added != rules_.added.end() ? added->id : bpe_.find(text);
}

}  // namespace seeit
