#include "wall/room/vote.h"

#include <algorithm>

#include "text/unicode.h"

namespace seeit {

void Vote::open(Fork place, std::vector<Guess> guesses) {
  if (guesses.empty()) throw Error("This engine reports no guesses to vote on.");
  std::ranges::sort(guesses, {},
                    [](const Guess& guess) { return std::pair(fold_case(trim(guess.label)), guess.label); });
  const std::scoped_lock lock(mutex_);
  ++number_;
  place_ = place;
  options_ = std::move(guesses);
  votes_.clear();
  revealed_ = false;
  publish();
}

void Vote::cast(const std::string& viewer, int number, int option) {
  const std::scoped_lock lock(mutex_);
  if (options_.empty() || revealed_ || number != number_)
    throw Error(Error::Kind::kConflict, "This vote has closed.");
  if (option < 0 || option >= std::ssize(options_)) throw Error("There is no option {}.", option);
  if (votes_.size() == kMaxVoters && !votes_.contains(viewer))
    throw Error("At most {} can vote.", kMaxVoters);
  votes_[viewer] = option;
}

void Vote::reveal() {
  const std::scoped_lock lock(mutex_);
  if (options_.empty()) throw Error(Error::Kind::kConflict, "No vote is open.");
  revealed_ = true;
  publish();
}

void Vote::close() {
  const std::scoped_lock lock(mutex_);
  options_.clear();
  publish();
}

void Vote::set_hidden(bool hidden) {
  const std::scoped_lock lock(mutex_);
  hidden_ = hidden;
  publish();
}

Json Vote::state() const {
  const std::scoped_lock lock(mutex_);
  return describe();
}

Json Vote::describe() const {
  if (options_.empty()) return {};
  std::vector<int> counts(options_.size());
  for (const auto& [viewer, option] : votes_) ++counts[option];
  Json options = Json::array();
  for (const Guess& guess : options_) {
    Json option = {{"text", guess.label}};
    if (revealed_) option.update({{"id", guess.id}, {"p", guess.p}, {"votes", counts[options.size()]}});
    options.push_back(std::move(option));
  }
  return {{"number", number_},     {"answer", place_.answer}, {"position", place_.position},
          {"revealed", revealed_}, {"voters", votes_.size()}, {"options", std::move(options)}};
}

void Vote::publish() {
  phones_.publish_state("vote", {{"vote", hidden_ ? Json() : describe()}});
}

}  // namespace seeit
