// Listing and switching models, and the loaded model's vocabulary.
#include "api/json/model_json.h"
#include "api/route.h"
#include "inspect/token_search.h"

namespace seeit {
namespace {

constexpr int kLargestVocabulary = 300'000;  // For an engine that does not say.

ApiReply get_status(const Call& call) {
  return reply(to_json(call.app.status()));
}

ModelChoice choice_in(const Call& call) {
  constexpr std::array kGgufEngines = {"builtin", "llama-server"};
  const Json& body = call.body;
  ModelChoice choice{.name = field<std::string>(body, "name", ""),
                     .url = optional_field<std::string>(body, "url"),
                     .api_key = field<std::string>(body, "api_key", "")};
  if (!member(body, "precision").is_null())
    choice.precision = named_field<Precision>(body, "precision", kPrecisionNames);
  if (!member(body, "engine").is_null()) choice.builtin = named_field<int>(body, "engine", kGgufEngines) == 0;
  if (!choice.url && choice.name.empty()) throw Error(R"(Give a "name" or a "url".)");
  if (choice.url && choice.builtin) throw Error(R"(Give a "url" or an "engine", not both.)");
  call.require_consent_for({choice.name});
  return choice;
}

void switch_model(const Call& call) {
  call.app.host().switch_to(choice_in(call));
}

Task<JsonReply> use_model(const Call& call) {
  field<std::string>(call.body, "name");
  co_await call.app.use_model(choice_in(call));
  co_return reply(to_json(call.app.status()));
}

void retry_loading(const Call& call) {
  call.require_consent_for({call.app.host().usual_model()});
  call.app.host().retry();
}

void cancel_loading(const Call& call) {
  call.app.host().cancel();
}

ApiReply list_models(const Call& call) {
  return reply(to_json(call.app.host().list()));
}

ApiReply describe_model(const Call& call) {
  return reply(to_json(call.app.host().describe(field<std::string>(call.body, "name"))));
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
      {"POST", "/api/model", done<switch_model>},
      {"POST", "/api/model/use", use_model},
      {"POST", "/api/model/retry", done<retry_loading>},
      {"POST", "/api/model/cancel", done<cancel_loading>},
      {"GET", "/api/models", list_models},
      {"POST", "/api/models/describe", describe_model, Route::Kind::kSlow},
      {"POST", "/api/tokens", find_tokens},
  };
}

}  // namespace seeit
