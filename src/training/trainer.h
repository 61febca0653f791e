#pragma once

#include <memory>

#include "model/thread_pool.h"
#include "training/adamw.h"
#include "training/corpus.h"

namespace seeit::training {

struct Plan {
  static constexpr int kChatSteps = 400;  // Optional further steps, on questions and answers.

  TextChoice text;
  std::uint32_t seed = 0;
  int steps = 400;
  double learning_rate = 0.004;

  bool operator==(const Plan&) const = default;
};

// A step's batch is cut into this many shares, whatever the number of threads, and their slopes are added in
// one order. A seed therefore gives the same weights at any thread count.
constexpr int kShares = 4;
constexpr int kSequencesInAShare = 4;
using Batches = std::array<Batch, kShares>;

// All that changes as training goes on. A copy of it is a moment to go back to.
struct State {
  int step = 0;
  Numbers weights;
  AdamW optimiser;
  Dealer dealer;
};

class Trainer {
 public:
  Trainer(Plan plan, int threads);
  Trainer(const Trainer&) = delete;

  // Trains on one batch, and gives the loss that it had before.
  double take_step();
  // Gives the loss on one fixed batch of the text that this step belongs to.
  double loss_on(std::vector<TokenIds> Passages::* which);
  // Gives the odds of each token to come next. It reads no more than fits its window.
  std::vector<float> odds_after(const TokenIds& tokens);

  const Plan& plan() const { return plan_; }
  const Corpus& corpus() const { return corpus_; }
  int last_step() const { return plan_.steps + (plan_.text.own ? 0 : Plan::kChatSteps); }
  bool chats() const { return now.step > plan_.steps; }
  Parameters weights() { return {now.weights, corpus_.vocabulary.size()}; }
  // The batches, slopes and learning rate of the latest step.
  const Batches& batches() const { return batches_; }
  const Numbers& slopes() const { return slopes_[0]; }
  double rate() const;

 private:
  Plan plan_;
  Corpus corpus_;
  ThreadPool pool_;
  Batches batches_;
  std::array<Pass, kShares> passes_;
  std::array<Numbers, kShares> slopes_;

 public:
  State now;
};

}  // namespace seeit::training
