// Long work: listing it, stopping it, and the two kinds whose results arrive as events.
#include "api/json/inspect_json.h"
#include "api/json/probe_json.h"
#include "api/route.h"

namespace seeit {
namespace {

// Runs a Tally or a Probe in place of the last one, and publishes its state as it goes.
template <class Experiment>
void run_in_public(const Call& call, std::string_view kind, const std::shared_ptr<Experiment>& experiment) {
  const auto send = [&events = call.app.events, kind,
                     variant = variant_of(call.engine().info())](Json state) {
    state["identity"] = variant.identity();
    events.publish(kind, std::move(state));
  };
  const auto publish = [send, experiment] { send(to_json(experiment->state())); };
  const auto finish = [send, experiment](const std::exception_ptr& failure) {
    auto state = experiment->state();
    state.finished = true;
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const Stopped&) {
      state.error.reset();  // What it had found by then stands.
    } catch (const std::exception& error) {
      state.error = explain(error);
    }
    send(to_json(state));
  };
  call.app.jobs.stop_all(kind);
  call.app.jobs.queue(
      kind,
      [model = call.hold_model(), variant = call.hold_variant(), experiment, publish] {
        return experiment->run(publish);
      },
      finish);
}

int next_number() {
  static std::atomic<int> last = 0;
  return ++last;
}

Task<JsonReply> start_tally(const Call& call) {
  const Moment moment = co_await call.moment();
  const TallyPlan usual;
  const TallyPlan plan{.samples = field(call.body, "samples", usual.samples),
                       .tokens = field(call.body, "tokens", usual.tokens),
                       .seed = choose_seed(optional_field<std::int64_t>(call.body, "seed"))};
  Replay replay = co_await call.variant().replayer.replay(moment, call.dials_or(moment.dials));
  const int number = next_number();
  run_in_public(call, kTallyJob,
                std::make_shared<Tally>(call.engine(), moment, std::move(replay), plan, number));
  co_return reply({{"tally", number}, {"seed", plan.seed}}, 201);
}

ApiReply start_probe(const Call& call) {
  const ProbePlan usual;
  const int longest = std::min(usual.longest, call.engine().info().context);
  const ProbePlan plan{.fact = field(call.body, "fact", usual.fact),
                       .longest = field(call.body, "longest", longest)};
  const int number = next_number();
  run_in_public(call, kProbeJob,
                std::make_shared<Probe>(call.engine(), call.asker().counter(), plan, number));
  return reply({{"probe", number}}, 201);
}

ApiReply list_jobs(const Call& call) {
  Json jobs = Json::array();
  for (const auto& [id, kind, progress] : call.app.jobs.list())
    jobs.push_back({{"id", id}, {"kind", kind}, {"progress", or_null(progress)}});
  return reply({{"jobs", std::move(jobs)}});
}

void stop_job(const Call& call) {
  call.app.jobs.stop(call.id());
}

template <const std::string_view& Kind>
void stop_jobs_of(const Call& call) {
  call.app.jobs.stop_all(Kind);
}

}  // namespace

std::vector<Route> job_routes() {
  return {
      {"GET", "/api/jobs", list_jobs},
      {"POST", "/api/jobs/{id}/stop", done<stop_job>},
      {"POST", "/api/answers/{id}/tally", start_tally},
      {"POST", "/api/tally/stop", done<stop_jobs_of<kTallyJob>>},
      {"POST", "/api/probe", start_probe},
      {"POST", "/api/probe/stop", done<stop_jobs_of<kProbeJob>>},
  };
}

}  // namespace seeit
