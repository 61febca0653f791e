#pragma once

#include <optional>
#include <vector>

#include "inspect/reruns.h"

namespace seeit {

// Where does another prompt's state turn the answer? Copies that state into this prompt's run, one cell at a
// time. Works in steps, as Why does.
class Patch {
 public:
  // A cell is the residual after a layer at one position, or else one head's output.
  struct Cell {
    int layer = 0;
    int position = 0;
    std::optional<int> head;
    std::optional<Standing> standing;
  };

  // `other` stands in the place of all the tokens before the selection. With `heads_at`, the cells are the
  // heads at that position. A subject with no rival gets the token that the other prompt raises most.
  Patch(Engine& engine, Subject subject, TokenIds other, std::optional<int> heads_at = {});

  // Takes some measurements. Returns false if none was left.
  Task<bool> step();
  bool is_done() const { return theirs_ && next_ == cells_.size(); }
  double progress() const {
    return cells_.empty() ? 1 : static_cast<double>(next_) / static_cast<double>(cells_.size());
  }

  const Subject& subject() const { return subject_; }
  const TokenIds& tokens() const { return tokens_; }
  const TokenIds& other() const { return other_; }
  // The other prompt's position that lines up with one of ours, if any does.
  std::optional<int> partner_of(int position) const;
  // Before this position the two prompts are the same, so a patch there changes nothing.
  int first_difference() const { return same_start_; }
  Standing standing() const { return standing_; }
  Standing standing_of_other() const { return standing_of_other_; }
  const std::vector<Cell>& cells() const { return cells_; }

 private:
  Task<TokenId> token_that_gains_most();
  Task<> read_both_prompts();
  Replacement replacement_for(const Cell& cell) const;

  Engine& engine_;
  Subject subject_;
  Reruns reruns_{engine_, subject_};
  TokenIds tokens_ = subject_.lead_up();
  TokenIds other_;
  std::optional<int> heads_at_;
  int same_start_ = 0;
  int same_end_ = 0;
  Standing standing_;
  Standing standing_of_other_;
  std::shared_ptr<const Recording> theirs_;
  std::vector<Cell> cells_;  // Layer by layer.
  std::size_t next_ = 0;
};

// Gives all the tokens before the subject's selection, with `text` in the place of its question, and
// `answer_start` in the place of what the model had written by then.
TokenIds other_lead_up(const Engine& engine, const Subject& subject, const std::string& text,
                       const std::optional<std::string>& answer_start = {});

}  // namespace seeit
