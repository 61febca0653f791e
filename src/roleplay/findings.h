#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "sampling/funnel.h"

namespace seeit {

// One token of a chat, as evidence.
struct Sighting {
  AnswerId answer = 0;
  std::optional<int> position;  // Unset where another model wrote the text, in tokens of its own.
  std::string lead_in;
  const Token& token;
};

struct Example {
  AnswerId answer = 0;
  std::optional<int> position;
  std::string lead_in;
  std::string written;
  Guess guess;
};

struct Finding {
  std::string_view kind;
  std::string_view stage;  // Empty unless one stage is to blame.
  int count = 0;
  std::string says;
  std::vector<Example> examples;
};

struct DialEffect {
  std::string_view name;
  int tokens = 0;  // At how many the dial was on, and at how many it mattered.
  int moved = 0;
};

struct SettingReport {
  int tokens = 0;
  std::optional<int> median_survivors;
  std::vector<DialEffect> dials;
  std::vector<Finding> findings;
};

// Keeps only what holds in both reports, which come from two bounds on the same scores.
SettingReport agreed(SettingReport one, const SettingReport& other);

// What one setting did along a chat, gathered a token at a time.
class Findings {
 public:
  // `names` are the character's and the user's.
  Findings(const Engine& engine, const std::vector<std::string>& names);

  // Gives the sampler's state after the token.
  SamplerState add(const Sighting& sighting, const FunnelInput& input);
  // For a served engine, from the guesses that it reported.
  void add_partly(const Sighting& sighting, const Dials& dials);

  SettingReport report() const;

 private:
  struct Evidence {
    int count = 0;
    std::multimap<double, Example, std::greater<>> strongest;

    void add(double strength, const Sighting& sighting, const Guess& guess);
  };

  void weigh_each_dial(const FunnelInput& input, const Funnel& funnel,
                       const std::set<std::string_view>& blamed);
  void note_tax(const Sighting& sighting, const Guess& taxed);
  void note_pick(const Sighting& sighting, double p_after);

  const Engine& engine_;
  std::set<TokenId> name_tokens_;
  int tokens_ = 0;
  std::vector<int> survivors_;
  std::map<std::string_view, DialEffect> effects_;  // By dial.
  std::map<std::string_view, Evidence> good_cut_;   // By stage.
  Evidence taxed_names_;
  Evidence taxed_small_words_;
  Evidence far_tail_;
  Evidence impossible_;
};

}  // namespace seeit
