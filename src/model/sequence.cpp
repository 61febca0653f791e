#include "model/sequence.h"

#include <algorithm>

#include "model/matrix.h"

namespace seeit {

static_assert(kPageTokens == kPanelRows, "The attention kernel takes a page for a panel.");

int Sequence::reach(int length) const {
  if (!is_recurrent) return length;
  const auto after = std::ranges::upper_bound(states, length, {}, &KeptState::length);
  return after == states.begin() ? 0 : std::prev(after)->length;
}

Sequence Sequence::prefix(int length) const {
  length = reach(length);
  return {.tokens = {tokens.begin(), tokens.begin() + length},
          .pages = {pages.begin(), pages.begin() + divide_up(length, kPageTokens)},
          .edits = edits,
          .is_recurrent = is_recurrent,
          .states = {states.begin(), std::ranges::upper_bound(states, length, {}, &KeptState::length)}};
}

const KeptState* Sequence::latest() const {
  const auto found = std::ranges::find(states, KeptState::Kind::kLatest, &KeptState::kind);
  return found == states.end() ? nullptr : &*found;
}

void Sequence::add_state(KeptState state) {
  const auto place = std::ranges::upper_bound(states, state.length, {}, &KeptState::length);
  states.insert(place, std::move(state));
}

void Sequence::adopt_states(const Sequence& other) {
  for (KeptState state : other.states) {
    if (state.length > std::min(size(), other.size())) continue;
    if (state.kind == KeptState::Kind::kLatest) state.kind = KeptState::Kind::kBetween;
    const auto same = std::ranges::find(states, state.length, &KeptState::length);
    if (same == states.end()) {
      add_state(std::move(state));
    } else if (state.kind == KeptState::Kind::kBoundary && same->kind != KeptState::Kind::kLatest) {
      same->kind = state.kind;
    }
  }
}

void Sequence::thin_states(KeptState::Kind kind, std::size_t most, int focus) {
  for (auto count = static_cast<std::size_t>(std::ranges::count(states, kind, &KeptState::kind));
       count > most; --count) {
    // A state is worth the gap that it would leave, and less the farther it lies from the focus.
    const auto worth = [&](const KeptState& state) {
      if (state.kind != kind) return std::numeric_limits<double>::max();
      const int before = &state == states.data() ? 0 : (&state - 1)->length;
      const int after = &state == &states.back() ? std::max(size(), state.length) : (&state + 1)->length;
      return (after - before) / (1.0 + std::abs(focus - state.length));
    };
    states.erase(std::ranges::min_element(states, {}, worth));
  }
}

bool Sequence::forget_earlier_states() {
  if (latest() == nullptr && !states.empty() && states.back().length == size()) {
    states.back().kind = KeptState::Kind::kLatest;
    return true;
  }
  return std::erase_if(states,
                       [](const KeptState& state) { return state.kind != KeptState::Kind::kLatest; }) > 0;
}

}  // namespace seeit
