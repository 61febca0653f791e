// Lab 6. Each request names the whole training and a step of it, so the page holds all the state there is.
#include "api/json/token_odds_json.h"
#include "api/route.h"
#include "labs/training_view.h"
#include "support/crypto.h"
#include "support/environment.h"
#include "training/model_folder.h"

namespace seeit {

SEEIT_JSON_FIELDS(LossPoint, step, seen, held_back)
SEEIT_JSON_FIELDS(MappedWord, text, group, x, y)
SEEIT_JSON_FIELDS(Nudge, text, right, guesses, knobs, p_after)
SEEIT_JSON_FIELDS(TrainingView, step, last_step, chats, blown_up, weights, vocabulary, notice, text_start,
                  losses, knobs, sample, guesses, reply, disputed, map, nudge)

namespace {

training::Plan plan_in(const Json& body) {
  const training::Plan usual;
  return {.text = {optional_field<std::string>(body, "text"),
                   field(body, "false_percent", usual.text.false_percent),
                   field<std::vector<std::string>>(body, "sentences", {})},
          .seed = field(body, "seed", usual.seed),
          .steps = field_between(body, "steps", 1, TrainingRun::kMaxSteps).value_or(usual.steps),
          .learning_rate = field(body, "learning_rate", usual.learning_rate)};
}

TrainingLook look_in(const Json& body) {
  return {field(body, "step", 0), field<std::string>(body, "prompt", ""),
          field<std::string>(body, "question", ""), field(body, "slowly", false)};
}

std::shared_ptr<TrainingRun> run_in(const Call& call) {
  const training::Plan plan = plan_in(call.body);
  return call.app.trainings.find_or_add(plan, [&] { return std::make_shared<TrainingRun>(plan); });
}

Task<JsonReply> look(const Call& call) {
  const TrainingLook wanted = look_in(call.body);
  const Turn::Held turn = co_await call.app.training_turn.take();
  const std::shared_ptr<TrainingRun> run = run_in(call);
  co_return reply(co_await look_at_training(*run, wanted));
}

// The name comes from the weights, so that one training never overwrites another.
fs::path save_under_its_mark(training::Trainer& trainer) {
  const training::State& now = trainer.now;
  const std::string mark =
      sha1_hex({reinterpret_cast<const char*>(now.weights.data()), now.weights.size() * sizeof(float)});
  fs::path folder = trained_folder() / fmt::format("tiny-{}-steps-{:.6}", now.step, mark);
  training::save_model(trainer, folder);
  return folder;
}

Task<JsonReply> save(const Call& call) {
  const int step = look_in(call.body).step;
  const Turn::Held turn = co_await call.app.training_turn.take();
  const std::shared_ptr<TrainingRun> run = run_in(call);
  co_await run->wind_to(step);
  co_return reply({{"folder", save_under_its_mark(run->trainer()).string()}});
}

}  // namespace

std::vector<Route> training_routes() {
  return {
      {"POST", "/api/labs/train", look},
      {"POST", "/api/labs/train/save", save},
  };
}

}  // namespace seeit
