#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "sampling/funnel.h"
#include "support/json.h"

namespace seeit {

// One token of a chat, as evidence.
struct Sighting {
  AnswerId answer = 0;
  std::optional<int> position;  // Unset where another model wrote the text, in tokens of its own.
  std::string lead_in;
  const Token& token;
};

// What one setting did along a chat, gathered a token at a time.
class Findings {
 public:
  // `names` are the character's and the user's.
  Findings(const Engine& engine, const std::vector<std::string>& names);

  // Gives the sampler's state after the token.
  SamplerState add(const Sighting& sighting, const FunnelInput& input);
  // For a served engine, from the guesses that it reported.
  void add_partly(const Sighting& sighting, const Dials& dials);

  Json describe() const;

 private:
  struct Evidence {
    int count = 0;
    std::multimap<double, Json, std::greater<>> strongest;

    void add(double strength, const Sighting& sighting, const Guess& guess);
    Json examples() const;
  };
  struct Effect {
    int tokens = 0;
    int moved = 0;
  };

  void weigh_each_dial(const FunnelInput& input, const Funnel& funnel);
  void note_taxes(const Sighting& sighting, const Funnel& funnel);
  void note_pick(const Sighting& sighting, double p_after);

  const Engine& engine_;
  std::set<TokenId> name_tokens_;
  int tokens_ = 0;
  std::vector<int> survivors_;
  std::map<std::string_view, Effect> effects_;     // By dial.
  std::map<std::string_view, Evidence> good_cut_;  // By stage.
  Evidence taxed_names_;
  Evidence taxed_small_words_;
  Evidence far_tail_;
  Evidence impossible_;
};

}  // namespace seeit
