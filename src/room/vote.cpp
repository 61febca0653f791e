#include "room/vote.h"

#include <algorithm>

#include "text/unicode.h"

namespace seeit {

bool Vote::open(Fork place, std::vector<Guess> guesses) {
  if (guesses.empty()) throw Error("This engine reports no guesses to vote on.");
  if (place_ && place_->answer == place.answer && place_->position == place.position) return false;
  std::ranges::sort(guesses, {},
                    [](const Guess& guess) { return std::pair(fold_case(trim(guess.label)), guess.label); });
  ++number_;
  place_ = place;
  options_ = std::move(guesses);
  votes_.clear();
  revealed_ = false;
  return true;
}

void Vote::cast(const std::string& viewer, int number, int option) {
  if (!place_ || revealed_ || number != number_) throw Error(Error::Kind::kConflict, "This vote has closed.");
  if (option < 0 || option >= std::ssize(options_)) throw Error("There is no option {}.", option);
  if (votes_.size() == kMaxVoters && !votes_.contains(viewer))
    throw Error("At most {} can vote.", kMaxVoters);
  votes_[viewer] = option;
}

void Vote::reveal() {
  if (!place_) throw Error(Error::Kind::kConflict, "No vote is open.");
  revealed_ = true;
}

std::optional<VoteState> Vote::state() const {
  if (!place_) return std::nullopt;
  VoteState state{number_, *place_, revealed_, static_cast<int>(votes_.size())};
  for (const Guess& guess : options_) state.options.push_back({guess});
  for (const auto& [viewer, option] : votes_) ++state.options[option].votes;
  return state;
}

std::optional<Ballot> Vote::ballot_of(const std::string& viewer) const {
  const auto vote = votes_.find(viewer);
  return place_ && vote != votes_.end() ? std::optional(Ballot{number_, vote->second}) : std::nullopt;
}

}  // namespace seeit
