#include "training/learned_vocabulary.h"

#include <algorithm>

#include "text/tokenizer_file.h"

namespace seeit::training {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
  static const Regex words(kGpt2Words);
  return words.matches(text);
}

TokenIds bytes_of(std::string_view word) {
  TokenIds ids;
  for (const unsigned char byte : word) ids.push_back(byte);
  return ids;
}

void join(TokenIds& ids, std::pair<TokenId, TokenId> pair, TokenId joined) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    const bool here = at + 1 < ids.size() && std::pair(ids[at], ids[at + 1]) == pair;
    ids[kept++] = here ? joined : ids[at];
    at += here ? 1 : 0;
  }
  ids.resize(kept);
}

}  // namespace

LearnedVocabulary::LearnedVocabulary(std::string_view text) {
  for (int byte = 0; byte < kQuestion; ++byte) bytes_.emplace_back(1, static_cast<char>(byte));
  bytes_.insert(bytes_.end(), {"<|question|>", "<|answer|>", "<|end|>"});

  std::map<std::string_view, int> counts;
  for (const std::string_view word : words_of(text)) ++counts[word];
  std::vector<std::pair<TokenIds, int>> words;
  words.reserve(counts.size());
  for (const auto& [word, count] : counts) words.emplace_back(bytes_of(word), count);

  std::vector<int> uses(std::size_t{kMaxSize} * kMaxSize);
  const auto for_each_pair = [&](const auto& visit) {
    for (const auto& [ids, count] : words) {
      for (std::size_t at = 1; at < ids.size(); ++at)
        visit(Pair(ids[at - 1], ids[at]), uses[ids[at - 1] * kMaxSize + ids[at]], count);
    }
  };
  while (size() < kMaxSize) {
    Pair best;
    int most = 1;  // A pair that comes only once is not worth a token.
    for_each_pair([&](Pair pair, int& used, int count) {
      used += count;
      if (used > most) std::tie(best, most) = std::pair(pair, used);
    });
    if (most == 1) break;
    for_each_pair([](Pair, int& used, int) { used = 0; });
    const std::string joined = bytes_[best.first] + bytes_[best.second];
    const auto id = static_cast<TokenId>(std::ranges::find(bytes_, joined) - bytes_.begin());
    if (id == size()) bytes_.push_back(joined);
    if (rank_and_result_.try_emplace(best, merges_.size(), id).second) merges_.push_back(best);
    for (auto& [ids, count] : words) join(ids, best, id);
  }
}

TokenIds LearnedVocabulary::encode(std::string_view text) const {
  TokenIds all;
  for (const std::string_view word : words_of(text)) {
    TokenIds ids = bytes_of(word);
    while (true) {
      auto first = rank_and_result_.end();
      for (std::size_t at = 1; at < ids.size(); ++at) {
        const auto merge = rank_and_result_.find({ids[at - 1], ids[at]});
        if (merge != rank_and_result_.end() &&
            (first == rank_and_result_.end() || merge->second < first->second))
          first = merge;
      }
      if (first == rank_and_result_.end()) break;
      join(ids, first->first, first->second.second);
    }
    all.insert(all.end(), ids.begin(), ids.end());
  }
  return all;
}

std::string LearnedVocabulary::label(TokenId id) const {
  return show_bytes(bytes_.at(id));
}

std::string LearnedVocabulary::decode(const TokenIds& ids) const {
  std::string bytes;
  for (const TokenId id : ids) bytes += bytes_.at(id);
  return bytes;
}

Json LearnedVocabulary::file() const {
  Json vocabulary = Json::object();
  for (TokenId id = 0; id < size(); ++id) vocabulary[printable_from_bytes(bytes_[id])] = id;
  Json merges = Json::array();
  for (const auto& [left, right] : merges_)
    merges.push_back(Json::array({printable_from_bytes(bytes_[left]), printable_from_bytes(bytes_[right])}));
  Json marks = Json::array();
  for (const TokenId id : {kQuestion, kAnswer, kEnd})
    marks.push_back({{"id", id},
                     {"content", bytes_[id]},
                     {"special", true},
                     {"normalized", false},
                     {"single_word", false},
                     {"lstrip", false},
                     {"rstrip", false}});
  const Json byte_level = {
      {"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", false}, {"use_regex", true}};
  return {{"version", "1.0"},
          {"added_tokens", marks},
          {"pre_tokenizer", byte_level},
          {"decoder", byte_level},
          {"model", {{"type", "BPE"}, {"vocab", vocabulary}, {"merges", merges}}}};
}

}  // namespace seeit::training
