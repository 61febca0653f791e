// One question to several models.
#include "api/comparison.h"
#include "api/route.h"
#include "book/asking.h"
#include "conversation/answer_json.h"

namespace seeit {
namespace {

constexpr std::size_t kMostTurns = 16;

ApiReply compare_models(const Call& call) {
  const Json shared = {{"question", field<std::string>(call.body, "question")},
                       {"seed", choose_seed(optional_field<std::int64_t>(call.body, "seed"))},
                       {"use_setup", true}};
  const Json& turns = list_field(call.body, "turns");
  if (turns.empty() || turns.size() > kMostTurns) throw Error(R"(Give 1 to {} "turns".)", kMostTurns);

  ComparisonPlan plan{.beside = optional_field<AnswerId>(call.body, "beside")};
  if (plan.beside) call.app.session.answer(*plan.beside);
  std::set<std::string> models;
  for (const Json& turn : turns) {
    require_fields(turn, "A turn", {"model", "aside", "dials", "system"});
    const auto model = field<std::string>(turn, "model");
    if (model.empty()) throw Error(R"(Each turn must name its "model".)");
    const std::optional<Aside> aside = read_aside(member(turn, "aside"));
    if (!aside) throw Error(R"(Each turn needs an "aside", so that it leaves the chat alone.)");
    Json request = turn;
    request.erase("model");
    request.update(shared);
    request["aside"] = to_json(aside);
    plan.columns.push_back({model, std::move(request)});
    models.insert(model);
  }
  call.require_consent_for(models);
  return reply({{"comparison", start_comparison(call.app, std::move(plan))}}, 201);
}

void stop_comparing(const Call& call) {
  call.app.jobs.stop_all(kCompareJob);
}

}  // namespace

std::vector<Route> compare_routes() {
  return {
      {"POST", "/api/compare", compare_models},
      {"POST", "/api/compare/stop", done<stop_comparing>},
  };
}

}  // namespace seeit
