// The loaded model's own numbers, as its file has them.
#include "model/weights.h"

#include "api/json/token_odds_json.h"
#include "api/route.h"
#include "inspect/embeddings.h"

namespace seeit {

SEEIT_JSON_FIELDS(Neighbour, id, text, likeness)
SEEIT_JSON_FIELDS(Neighbourhood, token, row, neighbours)
SEEIT_JSON_FIELDS(PlacedWord, text, ids, x, y)

namespace {

constexpr std::array kParts = {"embeddings", "attention", "recurrent", "mlp", "experts", "norms", "output"};

const std::vector<PlacedTensor>& tensors_of(const Call& call) {
  return require_weights(call.engine()).tensors;
}

ApiReply list_tensors(const Call& call) {
  Json tensors = Json::array();
  for (const auto& [tensor, part, layer, may_be_rounded] : tensors_of(call))
    tensors.push_back({{"name", tensor->name()},
                       {"part", name_in(kParts, part)},
                       {"layer", or_null(layer)},
                       {"shape", tensor->shape()},
                       {"weights", tensor->size()}});
  return reply({{"tensors", std::move(tensors)}});
}

ApiReply first_numbers(const Call& call) {
  constexpr std::int64_t kRows = 4;
  constexpr std::int64_t kColumns = 6;
  const auto name = field<std::string>(call.body, "name");
  const auto found =
      std::ranges::find_if(tensors_of(call), [&](const auto& one) { return one.tensor->name() == name; });
  if (found == tensors_of(call).end()) throw Error("The model has no tensor {}.", excerpt(name));
  const std::vector<std::int64_t>& shape = found->tensor->shape();
  std::vector<std::vector<float>> rows(std::min<std::uint64_t>(kRows, found->tensor->size() / shape.back()),
                                       std::vector<float>(shape.back()));
  for (std::size_t at = 0; std::vector<float>& row : rows) {
    found->tensor->read(at++ * row.size(), row);
    row.resize(std::min(kColumns, shape.back()));
  }
  return reply({{"rows", rows}});
}

ApiReply neighbours(const Call& call) {
  return reply(neighbours_of(call.engine(), field<TokenId>(call.body, "id")));
}

ApiReply word_map(const Call& call) {
  return reply({{"words", map_words(call.engine(), field<std::vector<std::string>>(call.body, "words"))}});
}

}  // namespace

std::vector<Route> weight_routes() {
  using enum Route::Kind;
  return {
      {"GET", "/api/weights", list_tensors},
      {"POST", "/api/weights/patch", first_numbers, kSlow},
      {"POST", "/api/weights/neighbours", neighbours, kSlow},
      {"POST", "/api/weights/map", word_map, kSlow},
  };
}

}  // namespace seeit
