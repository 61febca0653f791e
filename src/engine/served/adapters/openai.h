#pragma once

#include "engine/served/adapter.h"
#include "engine/served/stand_in_text.h"

namespace seeit {

// Any server that has OpenAI's chat route and nothing more.
class OpenAi : public Adapter {
 public:
  // `models` is the reply of /v1/models, if there was one.
  OpenAi(const Connection& to, Json models);

  const HeardVocabulary& vocabulary() const override { return text_; }
  std::pair<std::string, Json> request(const Trip& trip) const override;
  bool keeps_own_odds() const override { return false; }
  bool ask_otherwise(std::string_view refusal) override;
  News read(const Json& chunk, int so_far) const override;

 private:
  bool give_up_a_named_field(std::string_view refusal);

  std::string base_ = "/v1";
  bool base_is_a_guess_ = false;
  std::string model_;
  std::string length_field_ = "max_tokens";
  int guesses_ = kGuessesAskedFor;
  bool sends_seed_ = true;
  StandInText text_;
};

}  // namespace seeit
