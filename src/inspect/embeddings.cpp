#include "inspect/embeddings.h"

#include <cmath>
#include <numeric>

#include "model/weights.h"
#include "sampling/candidates.h"
#include "support/word_map.h"

namespace seeit {
namespace {

const Tensor& table_of(const Engine& engine) {
  return *require_weights(engine).token_embeddings;
}

float dot(std::span<const float> one, std::span<const float> other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

}  // namespace

std::vector<float> embedding_of(const Engine& engine, TokenId id) {
  const Tensor& table = table_of(engine);
  if (id < 0 || id >= table.shape()[0]) throw Error("The model has no token {}.", id);
  std::vector<float> row(table.shape()[1]);
  table.read(id * row.size(), row);
  return row;
}

Neighbourhood neighbours_of(const Engine& engine, TokenId id) {
  constexpr int kNeighbours = 8;
  constexpr std::size_t kRowsAtOnce = 256;
  Neighbourhood found{.row = embedding_of(engine, id)};
  found.token = {id, engine.tokenizer().label(id)};
  const std::size_t width = found.row.size();
  const float length = std::sqrt(dot(found.row, found.row));
  // Some models have spare rows past the tokenizer's last token.
  std::vector<float> likeness(std::min(engine.tokenizer().size(), engine.info().vocabulary));
  std::vector<float> rows;
  for (std::size_t at = 0; at < likeness.size(); ++at) {
    if (at % kRowsAtOnce == 0) {
      rows.resize(std::min(kRowsAtOnce, likeness.size() - at) * width);
      table_of(engine).read(at * width, rows);
    }
    const auto other = std::span(rows).subspan(at % kRowsAtOnce * width, width);
    const float lengths = length * std::sqrt(dot(other, other));
    likeness[at] = lengths > 0 ? dot(found.row, other) / lengths : 0;
  }
  for (const TokenId near : Candidates(likeness).best(kNeighbours + 1)) {
    if (near != id && found.neighbours.size() < kNeighbours)
      found.neighbours.push_back({near, engine.tokenizer().label(near), likeness[near]});
  }
  return found;
}

std::vector<PlacedWord> map_words(const Engine& engine, const std::vector<std::string>& words) {
  constexpr std::size_t kMostWords = 40;
  constexpr std::size_t kLongestWord = 100;
  if (words.size() > kMostWords) throw Error("A map holds at most {} words.", kMostWords);
  std::vector<PlacedWord> placed;
  std::vector<std::vector<float>> rows;
  for (const std::string& word : words) {
    if (word.size() > kLongestWord) throw Error("A word on the map has at most {} bytes.", kLongestWord);
    placed.push_back({word, engine.tokenizer().encode_plain(" " + word)});
    std::vector<float>& sum = rows.emplace_back(table_of(engine).shape()[1]);
    for (const TokenId id : placed.back().ids)
      std::ranges::transform(sum, embedding_of(engine, id), sum.begin(), std::plus{});
  }
  for (std::size_t at = 0; const auto& [x, y] : map_of(rows)) {
    placed[at].x = x;
    placed[at++].y = y;
  }
  return placed;
}

}  // namespace seeit
