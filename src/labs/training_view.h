#pragma once

#include "inspect/token_odds.h"
#include "labs/training_run.h"

// What lab 6 shows of one moment of a training.
namespace seeit {

struct MappedWord {
  std::string text;
  std::string group;  // The user's own text has none.
  double x = 0;
  double y = 0;
};

// One token of the latest step's batch, and what that step did to its odds.
struct Nudge {
  std::string text;
  TokenOdds right;
  std::vector<TokenOdds> guesses;
  std::vector<float> knobs;  // All of these are from before the step.
  double p_after = 0;
};

struct TrainingView {
  int step = 0;
  int last_step = 0;
  bool chats = false;
  bool blown_up = false;
  std::size_t weights = 0;
  int vocabulary = 0;
  std::optional<std::string> notice;
  std::string text_start;
  std::vector<LossPoint> losses;
  std::vector<float> knobs;
  std::string sample;
  std::vector<TokenOdds> guesses;
  std::string reply;                // What the model writes after the question, at temperature 0.
  std::vector<TokenOdds> disputed;  // The right city and the wrong one, in the toy text.
  std::vector<MappedWord> map;
  std::optional<Nudge> nudge;
};

struct TrainingLook {
  int step = 0;
  std::string prompt;
  std::string question;
  bool slowly = false;  // If so, the step that led here is taken apart.
};

Task<TrainingView> look_at_training(TrainingRun& run, const TrainingLook& look);

}  // namespace seeit
