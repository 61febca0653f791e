#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/token_id.h"

namespace seeit {

constexpr int kPageTokens = 16;

// What the recurrent layers held after some number of tokens. Keys and values can be cut back to any token,
// but a state cannot, so some earlier ones are kept to go on from.
struct KeptState {
  enum class Kind : std::uint8_t {
    kLatest,    // The next pass writes over it.
    kBoundary,  // It lies where a message ends or an answer starts.
    kBetween
  };

  int length = 0;
  Kind kind = Kind::kLatest;
  std::shared_ptr<std::byte> memory;

  float* numbers() const { return reinterpret_cast<float*>(memory.get()); }
};

// A sequence holds tokens that have been through the model, with their keys, values and states. A copy is a
// fork: it shares all of those until one of the two writes to it.
struct Sequence {
  TokenIds tokens;
  std::vector<std::shared_ptr<std::byte>> pages;
  std::string edits;  // The key of those that it was run under. Under other edits, its pages would differ.
  bool is_recurrent = false;
  std::vector<KeptState> states;  // The shortest comes first. Those past its end are for the coming pass.

  int size() const { return static_cast<int>(tokens.size()); }
  // Gives the most tokens, up to `length`, that it can be cut back to.
  int reach(int length) const;
  // Cuts a copy back that far.
  Sequence prefix(int length) const;

  const KeptState* latest() const;
  void add_state(KeptState state);
  // Takes over the states of a sequence that has the same start.
  void adopt_states(const Sequence& other);
  // Leaves at most `most` states of one kind. They lie closest together around the position `focus`.
  void thin_states(KeptState::Kind kind, std::size_t most, int focus);
  // Keeps only the state that it needs to go on. Returns false if there was no other.
  bool forget_earlier_states();
};

}  // namespace seeit
