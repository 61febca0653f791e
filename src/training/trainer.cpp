#include "training/trainer.h"

#include <numeric>

#include "support/error.h"

namespace seeit::training {

Trainer::Trainer(Plan plan, int threads)
    : plan_(std::move(plan)),
      corpus_(plan_.text),
      pool_(std::min(threads, kShares)),
      now{.weights = random_weights(corpus_.vocabulary.size(), plan_.seed),
          .dealer = {corpus_.lines.seen, plan_.seed}} {
  if (!(plan_.learning_rate > 0 && plan_.learning_rate <= 10))
    throw Error("The learning rate must be above 0, and at most 10.");
  now.optimiser = {Numbers(now.weights.size()), Numbers(now.weights.size())};
}

// The rate rises over the first steps and then falls to nearly nothing, which lets the weights settle.
double Trainer::rate() const {
  constexpr double kWarmUpSteps = 20;
  const double step = chats() ? now.step - plan_.steps : now.step;
  const double steps = chats() ? Plan::kChatSteps : plan_.steps;
  return plan_.learning_rate * std::min(step / kWarmUpSteps, 1.0) * (1 - (step - 1) / steps);
}

// lab 6 begin: One step: guess, find the slopes, nudge
double Trainer::take_step() {
  if (now.step++ == plan_.steps) now.dealer = {corpus_.exchanges.seen, plan_.seed};
  for (Batch& batch : batches_) batch = now.dealer.deal(kSequencesInAShare);

  const Parameters model = weights();
  std::array<double, kShares> losses{};
  pool_.run(kShares, [&](int share) {
    slopes_[share].clear();
    slopes_[share].resize(now.weights.size());
    passes_[share].forward(model, batches_[share]);
    losses[share] = passes_[share].loss(batches_[share]);
    passes_[share].backward(model, batches_[share], {slopes_[share], corpus_.vocabulary.size()});
  });

  pool_.run(kShares, [&](int part) {
    const std::size_t begin = now.weights.size() * part / kShares;
    const std::size_t end = now.weights.size() * (part + 1) / kShares;
    for (std::size_t at = begin; at < end; ++at) {
      for (int share = 1; share < kShares; ++share) slopes_[0][at] += slopes_[share][at];
      slopes_[0][at] /= kShares;
    }
    now.optimiser.nudge(now.weights, slopes_[0], now.step, static_cast<float>(rate()), begin, end);
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0) / kShares;
}
// lab 6 end

double Trainer::loss_on(std::vector<TokenIds> Passages::* which) {
  Dealer dealer((chats() ? corpus_.exchanges : corpus_.lines).*which, 0);
  Batches fixed;
  for (Batch& batch : fixed) batch = dealer.deal(kSequencesInAShare);
  const Parameters model = weights();
  std::array<double, kShares> losses{};
  pool_.run(kShares, [&](int share) {
    passes_[share].forward(model, fixed[share]);
    losses[share] = passes_[share].loss(fixed[share]);
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0) / kShares;
}

std::vector<float> Trainer::odds_after(const TokenIds& tokens) {
  const int length = std::min(static_cast<int>(tokens.size()), kWindow);
  const Grid odds = passes_[0].forward(weights(), {length, {tokens.end() - length, tokens.end()}});
  const std::span<float> last = odds.row(length - 1);
  return {last.begin(), last.end()};
}

}  // namespace seeit::training
