#include "inspect/patch.h"

#include <algorithm>
#include <ranges>

#include "model/transformer.h"

namespace seeit {
namespace {

constexpr std::size_t kCellsAtOnce = 48;

}  // namespace

Patch::Patch(Engine& engine, Subject subject, TokenIds other, std::optional<int> heads_at)
    : engine_(engine), subject_(std::move(subject)), other_(std::move(other)), heads_at_(heads_at) {
  const ModelConfig& shape = require_model(engine).config();
  if (other_.empty()) throw Error("The other prompt is empty.");
  same_start_ = static_cast<int>(std::ranges::mismatch(tokens_, other_).in1 - tokens_.begin());
  const auto ends = std::mismatch(tokens_.rbegin(), tokens_.rend() - same_start_, other_.rbegin(),
                                  other_.rend() - same_start_);
  same_end_ = static_cast<int>(ends.first - tokens_.rbegin());
  if (heads_at && (*heads_at < 0 || *heads_at >= std::ssize(tokens_) || !partner_of(*heads_at)))
    throw Error("Position {} has no partner in the other prompt.", *heads_at);
  for (int layer = 0; layer < shape.layers; ++layer) {
    for (int head = 0; heads_at && head < shape.mixer(layer).heads; ++head)
      cells_.push_back({layer, *heads_at, head});
    for (int position = 0; !heads_at && position < std::ssize(tokens_); ++position) {
      if (partner_of(position)) cells_.push_back({layer, position});
    }
  }
}

std::optional<int> Patch::partner_of(int position) const {
  const auto longer_by = static_cast<int>(std::ssize(other_) - std::ssize(tokens_));
  if (longer_by == 0 || position < same_start_) return position;
  if (position >= std::ssize(tokens_) - same_end_) return position + longer_by;
  return std::nullopt;
}

// The other prompt's favourite may be a word like "the", which both prompts like.
Task<TokenId> Patch::token_that_gains_most() {
  const Readout own = co_await read(engine_, {.prompt = tokens_, .odds = true});
  const Readout theirs = co_await read(engine_, {.prompt = other_, .odds = true});
  const std::vector<Guess>& before = own.tokens.at(0).top;
  const auto gain = [&](const Guess& guess) {
    if (guess.id == subject_.selection[0]) return -1.0;
    const auto same = std::ranges::find(before, guess.id, &Guess::id);
    return guess.p - (same == before.end() ? 0 : same->p);
  };
  co_return std::ranges::max(theirs.tokens.at(0).top, {}, gain).id;
}

Task<> Patch::read_both_prompts() {
  using enum Recording::Keeps;
  const int last = static_cast<int>(other_.size()) - 1;
  const int first = heads_at_ ? partner_of(*heads_at_).value_or(0) : std::min(same_start_, last);
  const TokenIds recorded(other_.begin(), heads_at_ ? other_.begin() + first + 1 : other_.end());
  std::shared_ptr<const Recording> theirs =
      co_await record_from(engine_, recorded, first, heads_at_ ? kEverything : kResiduals);
  if (subject_.rival.empty()) subject_.set_rival({co_await token_that_gains_most()});
  standing_of_other_ = co_await standing_after(engine_, subject_, other_, Reading::Urgency::kWatched);
  standing_ = co_await standing_after(engine_, subject_, tokens_, Reading::Urgency::kWatched);
  theirs_ = std::move(theirs);
}

Replacement Patch::replacement_for(const Cell& cell) const {
  const HookPoint point = cell.head ? HookPoint::kHeads : HookPoint::kResidual;
  std::span<const float> numbers = theirs_->row(point, cell.layer, partner_of(cell.position).value_or(0));
  if (const std::size_t size = require_model(engine_).config().mixer(cell.layer).head_size; cell.head)
    numbers = numbers.subspan(*cell.head * size, size);
  return {point, cell.layer, cell.head, cell.position, {numbers.begin(), numbers.end()}};
}

Task<bool> Patch::step() {
  if (!theirs_) {
    co_await read_both_prompts();
    co_return true;
  }
  if (next_ == cells_.size()) co_return false;
  std::vector<Cell*> running;
  std::vector<Replacement> replacements;
  std::size_t end = next_;
  for (; end < cells_.size() && cells_[end].layer == cells_[next_].layer && running.size() < kCellsAtOnce;
       ++end) {
    if (cells_[end].position < same_start_) {
      cells_[end].standing = standing_;
    } else {
      replacements.push_back(replacement_for(*running.emplace_back(&cells_[end])));
    }
  }
  const std::vector<Standing> standings = co_await reruns_.with(replacements);
  for (std::size_t index = 0; index < running.size(); ++index) running[index]->standing = standings[index];
  next_ = end;
  co_return true;
}

TokenIds other_lead_up(const Engine& engine, const Subject& subject, const std::string& text,
                       const std::optional<std::string>& answer_start) {
  if (text.empty()) throw Error("The other prompt is empty.");
  Subject other = subject;
  Question changed = subject.book.question;
  changed.text = other_text_for(subject, text);
  // A client's request holds its question among its messages.
  for (Insert& insert : other.book.setup.inserts) {
    if (insert.kind == PartKind::kMessage) insert.text = changed.text;
  }
  other.prompt = prompt_with(other.book, std::move(changed), engine);
  if (answer_start) other.before = engine.tokenizer().encode_plain(*answer_start);
  return other.lead_up();
}

}  // namespace seeit
