#include "api/json/probe_json.h"

namespace seeit {

Json to_json(const ProbeState& state) {
  Json points = Json::array();
  for (const ProbePoint& point : state.points) {
    points.push_back({{"length", point.length},
                      {"tokens", point.tokens},
                      {"depth", or_null(point.depth)},
                      {"p", point.p},
                      {"favourite", point.favourite}});
  }
  return {{"probe", state.number},         {"fact", state.plan.fact},      {"word", state.word},
          {"longest", state.plan.longest}, {"points", std::move(points)},  {"progress", state.progress},
          {"finished", state.finished},    {"error", or_null(state.error)}};
}

}  // namespace seeit
