#include <cmath>

#include "cli/commands.h"
#include "support/machine.h"
#include "text/unicode.h"
#include "training/model_folder.h"

namespace seeit::cli {

void train(const TrainOptions& options) {
  using namespace training;
  constexpr int kReports = 10;
  Plan plan = options.plan;
  if (options.file) {
    plan.text.own = read_text_file(*options.file);
    require_utf8(*plan.text.own, *options.file == "-" ? "The input" : *options.file);
  }
  require_own_folder(options.out);
  Trainer trainer(std::move(plan), options.threads > 0 ? options.threads : available_cores());
  if (trainer.corpus().notice) fmt::print(stderr, "{}\n", *trainer.corpus().notice);

  const int steps = options.chat ? trainer.last_step() : options.plan.steps;
  const double first_loss = trainer.loss_on(&Passages::seen);
  const Clock::time_point start = Clock::now();
  while (trainer.now.step < steps) {
    const double loss = trainer.take_step();
    if (!std::isfinite(loss)) break;
    if (!options.json && trainer.now.step % std::max(steps / kReports, 1) == 0)
      fmt::print(stderr, "Step {} of {}: loss {:.3f}\n", trainer.now.step, steps, loss);
  }
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  const double last_loss = trainer.loss_on(&Passages::seen);
  const double held_back_loss = trainer.loss_on(&Passages::held_back);
  save_model(trainer, options.out);
  if (last_loss > first_loss) fmt::print(stderr, "The loss rose: the learning rate is too high.\n");

  if (options.json)
    return fmt::print("{}\n", dump({{"folder", options.out},
                                    {"weights", trainer.now.weights.size()},
                                    {"vocabulary", trainer.corpus().vocabulary.size()},
                                    {"steps", steps},
                                    {"first_loss", first_loss},
                                    {"last_loss", last_loss},
                                    {"held_back_loss", held_back_loss},
                                    {"seconds", seconds}}));
  fmt::print(
      "{} weights took {} steps in {:.1f} s. The loss went from {:.2f} to {:.2f}, and is {:.2f} on held-back "
      "text.\n"
      "The model is in {}. Open it with `seeit serve --model` and that folder.\n",
      trainer.now.weights.size(), steps, seconds, first_loss, last_loss, held_back_loss, options.out);
}

}  // namespace seeit::cli
