#pragma once

#include <map>
#include <string>
#include <vector>

#include "conversation/answer.h"

namespace seeit {

struct VoteState {
  struct Option {
    Guess guess;
    int votes = 0;
  };

  int number = 0;
  Fork place;
  bool revealed = false;
  int voters = 0;
  std::vector<Option> options;
};

// What one viewer chose.
struct Ballot {
  int number = 0;
  int option = 0;
};

// The room guesses the next token.
class Vote {
 public:
  static constexpr std::size_t kMaxVoters = 10'000;

  // The guesses go out in the order of the alphabet, which gives nothing away. If this very vote is open
  // already, it keeps its votes and gives false.
  bool open(Fork place, std::vector<Guess> guesses);
  // A viewer may change their vote until it is revealed.
  void cast(const std::string& viewer, int number, int option);
  void reveal();
  void close() { place_.reset(); }

  // These are unset while no vote is open.
  const std::optional<Fork>& place() const { return place_; }
  std::optional<VoteState> state() const;
  std::optional<Ballot> ballot_of(const std::string& viewer) const;

 private:
  int number_ = 0;
  std::optional<Fork> place_;
  std::vector<Guess> options_;
  std::map<std::string, int> votes_;
  bool revealed_ = false;
};

}  // namespace seeit
