// Looking into one token of an answer: its funnel, and other ways on from it.
#include "api/json/inspect_json.h"
#include "api/route.h"
#include "inspect/explorer.h"
#include "inspect/inspector.h"

namespace seeit {
namespace {

Task<JsonReply> inspect_token(const Call& call) {
  const Moment moment = co_await call.moment();
  const InspectionPlan plan{.dials = call.dials_or(moment.dials),
                            .search = field<std::string>(call.body, "search", ""),
                            .whole = field(call.body, "whole", false),
                            .xtc_cuts = field(call.body, "xtc_cuts", true)};
  co_return reply(to_json(co_await inspect_as_able(call.engine(), call.variant().replayer, moment, plan)));
}

Task<JsonReply> explore_from(const Call& call) {
  const Moment moment = co_await call.moment();
  co_return reply(to_json(co_await explore(call.engine(), moment, field(call.body, "rounds", 4))));
}

Task<JsonReply> odds_of_choices(const Call& call) {
  co_await call.moment();
  const Answer answer = call.app.session.answer(call.id());
  co_return reply(to_json(co_await weigh_choices(call.engine(), answer)));
}

}  // namespace

std::vector<Route> inspect_routes() {
  return {
      {"POST", "/api/answers/{id}/inspect", inspect_token},
      {"POST", "/api/answers/{id}/explore", explore_from},
      {"POST", "/api/answers/{id}/choices", odds_of_choices},
  };
}

}  // namespace seeit
