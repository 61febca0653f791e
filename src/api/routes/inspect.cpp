// Looking into one token of an answer: its funnel, other ways on from it, and the book without a part.
#include "api/json/inspect_json.h"
#include "api/route.h"
#include "inspect/explorer.h"
#include "inspect/inspector.h"
#include "inspect/leave_out.h"
#include "inspect/partial_inspector.h"

namespace seeit {
namespace {

ApiReply inspect_token(const Call& call) {
  const Moment moment = call.moment();
  const InspectionPlan plan{.dials = call.dials_or(moment.dials),
                            .search = field<std::string>(call.body, "search", ""),
                            .whole = field(call.body, "whole", false),
                            .xtc_cuts = field(call.body, "xtc_cuts", true)};
  return reply(to_json(inspect_as_able(call.engine(), call.model().replayer, moment, plan)));
}

ApiReply explore_from(const Call& call) {
  return reply(to_json(explore(call.engine(), call.moment(), field(call.body, "rounds", 4))));
}

ApiReply start_tally(const Call& call) {
  const Moment moment = call.moment();
  const TallyPlan usual;
  const TallyPlan plan{.samples = field(call.body, "samples", usual.samples),
                       .tokens = field(call.body, "tokens", usual.tokens),
                       .seed = choose_seed(optional_field<std::int64_t>(call.body, "seed"))};
  const Replay replay = call.model().replayer.replay(moment, call.dials_or(moment.dials));
  return reply({{"tally", call.model().tally.start(moment, replay, plan)}, {"seed", plan.seed}}, 201);
}

void stop_tally(const Call& call) {
  call.model().tally.stop();
}

ApiReply without(const Call& call) {
  return reply(to_json(leave_out(call.engine(), call.model().replayer, call.moment(),
                                 optional_field<int>(call.body, "part"))));
}

}  // namespace

std::vector<Route> inspect_routes() {
  using enum Route::Kind;
  return {
      {"POST", "/api/answers/{id}/inspect", inspect_token, kSlow},
      {"POST", "/api/answers/{id}/explore", explore_from, kSlow},
      {"POST", "/api/answers/{id}/tally", start_tally, kSlow},
      {"POST", "/api/tally/stop", done<stop_tally>},
      {"POST", "/api/answers/{id}/without", without, kSlow},
  };
}

}  // namespace seeit
