#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "conversation/event_log.h"

namespace seeit {

// The room guesses the next token. Any thread may call it.
class Vote {
 public:
  static constexpr std::size_t kMaxVoters = 10'000;

  explicit Vote(EventLog& phones) : phones_(phones) {}

  // The guesses go out in the order of the alphabet, which gives nothing away.
  void open(Fork place, std::vector<Guess> guesses);
  // A viewer may change their vote until it is revealed.
  void cast(const std::string& viewer, int number, int option);
  void reveal();
  void close();
  // The phones are not told of it while the wall is blank.
  void set_hidden(bool hidden);

  // Null while there is none. The odds and the counts are in it only once they are revealed.
  Json state() const;

 private:
  Json describe() const;
  void publish();

  EventLog& phones_;
  mutable std::mutex mutex_;
  int number_ = 0;
  Fork place_;
  std::vector<Guess> options_;
  std::map<std::string, int> votes_;
  bool revealed_ = false;
  bool hidden_ = false;
};

}  // namespace seeit
