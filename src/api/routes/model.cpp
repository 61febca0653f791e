// The loaded model and its vocabulary. Switching models is up to the program that owns the API.
#include "api/json/model_json.h"
#include "api/route.h"
#include "inspect/token_search.h"

namespace seeit {
namespace {

constexpr int kLargestVocabulary = 300'000;  // For an engine that does not say.

ApiReply get_status(const Call& call) {
  return reply(to_json(call.app.status()));
}

ApiReply find_tokens(const Call& call) {
  const Engine& engine = call.engine();
  const int vocabulary = engine.info().vocabulary > 0 ? engine.info().vocabulary : kLargestVocabulary;
  TokenIds ids = field<TokenIds>(call.body, "ids", {});
  const auto word = field<std::string>(call.body, "search", "");
  for (const FoundToken& found : search_tokens(engine.tokenizer(), vocabulary, word)) ids.push_back(found.id);
  Json tokens = Json::array();
  for (const TokenId id : ids) tokens.push_back({{"id", id}, {"text", engine.tokenizer().label(id)}});
  return reply({{"tokens", std::move(tokens)}});
}

}  // namespace

std::vector<Route> model_routes() {
  return {
      {"GET", "/api/model", get_status},
      {"POST", "/api/tokens", find_tokens},
  };
}

}  // namespace seeit
