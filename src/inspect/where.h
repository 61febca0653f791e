#pragma once

#include <deque>
#include <map>

#include "inspect/reruns.h"
#include "inspect/token_odds.h"
#include "model/attribution.h"

namespace seeit {

// Which parts of the model made it say that? Finds each part's direct share of the first token's lead, and
// then the selection's standing with that part switched off. Works a step at a time, as Why does.
class Where {
 public:
  Where(Engine& engine, Subject subject);

  // Takes some measurements. Returns false if none was left.
  Task<bool> step();
  bool is_done() const { return !direct_.empty() && off_.size() == parts_to_switch_off(); }
  double progress() const {
    return static_cast<double>(off_.size()) / static_cast<double>(parts_to_switch_off());
  }

  const Subject& subject() const { return subject_; }
  const ModelConfig& shape() const { return model_.config(); }
  Standing standing() const { return standing_; }
  // By each part's name, in the model's order.
  const std::vector<std::pair<std::string, double>>& direct() const { return direct_; }
  const std::map<ModelPart, Standing>& off() const { return off_; }

 private:
  std::size_t parts_to_switch_off() const {
    std::size_t count = 0;
    for (const LayerShape& layer : shape().shapes) count += layer.mixer.heads + 2;
    return count;
  }
  Task<> find_direct_shares();
  double promise_of(int layer) const;
  std::vector<ModelPart> next_parts() const;

  Engine& engine_;
  const Transformer& model_;
  Subject subject_;
  Reruns reruns_{engine_, subject_};
  Standing standing_;
  std::vector<std::pair<std::string, double>> direct_;
  std::vector<double> largest_share_;  // By layer.
  std::map<ModelPart, Standing> off_;
};

// A token, with what one part adds to its score beyond what it adds to the mean score.
struct Push {
  TokenId id = 0;
  std::string text;
  double share = 0;
};

struct Pushes {
  std::vector<Push> up;
  std::vector<Push> down;
};

// Finds the tokens that a head or an MLP pushes hardest, after these tokens.
Task<Pushes> pushes_of(Engine& engine, const TokenIds& tokens, const ModelPart& part);

}  // namespace seeit
