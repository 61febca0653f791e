#include "model/hooks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/machine.h"

namespace seeit {

Replacement Replacement::switching_off(const ModelPart& part) {
  if (part.kind == ModelPart::Kind::kHead) return {HookPoint::kHeads, part.layer, part.head};
  return {part.kind == ModelPart::Kind::kMlp ? HookPoint::kMlpUpdate : HookPoint::kAttentionUpdate,
          part.layer};
}

void Replacement::apply(HookPoint at_point, int at_layer, int at_position, std::span<float> row,
                        int head_size) const {
  if (at_point != point || at_layer != layer || at_position != position.value_or(at_position)) return;
  if (head) row = row.subspan(static_cast<std::size_t>(*head) * head_size, head_size);
  std::ranges::fill(row, 0.0F);
  std::ranges::copy(numbers, row.begin());
}

void require_edits_fit(const Edits& edits, const ModelConfig& config) {
  for (const ModelPart& part : edits.off) {
    if (part.layer >= config.layers || part.head >= config.heads) {
      throw Error("The model has no {}: its layers run from 0 to {}, and its heads from 0 to {}.",
                  part.name(), config.layers - 1, config.heads - 1);
    }
  }
  for (const Steer& steer : edits.steers) {
    if (!steer.directions) throw Error("This copy of the answer lacks its vector {}.", excerpt(steer.name));
    for (const auto& [layer, numbers] : *steer.directions) {
      if (layer >= config.layers || std::ssize(numbers) != config.width) {
        throw Error(
            "{} is for a model of another shape: it has {} numbers for layer {}, and this model has {} for "
            "each "
            "of its {} layers.",
            excerpt(steer.name), numbers.size(), layer, config.width, config.layers);
      }
      // A pass is shared with other answers, so an overflow must not come about in it.
      constexpr float kLargest = 1e9F;
      if (!std::ranges::all_of(numbers, [](float number) { return std::abs(number) < kLargest; }))
        throw Error("{} holds a number that is far too large.", excerpt(steer.name));
    }
  }
}

EditHook::EditHook(const Edits& edits, const ModelConfig& config)
    : steers_(edits.acting().steers), head_size_(config.head_size) {
  for (const ModelPart& part : edits.off) off_.emplace(part.layer, Replacement::switching_off(part));
}

void EditHook::at(HookPoint point, int layer, int position, std::span<float> numbers) {
  for (auto [off, end] = off_.equal_range(layer); off != end; ++off)
    off->second.apply(point, layer, position, numbers, head_size_);
  if (point != HookPoint::kResidual) return;
  for (const Steer& steer : steers_) {
    const auto direction = steer.directions->find(layer);
    if (direction == steer.directions->end()) continue;
    for (std::size_t index = 0; index < numbers.size(); ++index)
      numbers[index] += static_cast<float>(steer.strength) * direction->second[index];
  }
}

Recording::Recording(const ModelConfig& config, int first, int end, Keeps keeps) : first_(first), end_(end) {
  const std::size_t width = config.width;
  widths_ = {static_cast<std::size_t>(config.query_width()), width, width, width};
  if (keeps == Keeps::kResiduals) widths_ = {0, 0, 0, width};
  const auto rows = static_cast<std::uint64_t>(config.layers + 1) * (end - first);
  constexpr std::uint64_t kAlwaysFits = 1 << 24;
  const std::uint64_t bytes = rows * std::reduce(widths_.begin(), widths_.end()) * sizeof(float);
  if (bytes > kAlwaysFits && bytes > available_memory() / 4) {
    throw Error(
        "Keeping every layer of {} tokens would take {}, which is too much here. Use a shorter prompt.",
        end - first, format_bytes(bytes));
  }
  for (std::size_t point = 0; point < widths_.size(); ++point)
    numbers_.at(point).resize(rows * widths_.at(point));
}

std::size_t Recording::place_of(HookPoint point, int layer, int position) const {
  const std::size_t row = static_cast<std::size_t>(layer + 1) * (end_ - first_) + (position - first_);
  return row * widths_.at(static_cast<std::size_t>(point));
}

void Recording::at(HookPoint point, int layer, int position, std::span<float> numbers) {
  std::vector<float>& kept = numbers_.at(static_cast<std::size_t>(point));
  if (position >= first_ && position < end_ && !kept.empty())
    std::ranges::copy(numbers, &kept[place_of(point, layer, position)]);
}

std::span<const float> Recording::row(HookPoint point, int layer, int position) const {
  const auto index = static_cast<std::size_t>(point);
  return std::span(numbers_.at(index)).subspan(place_of(point, layer, position), widths_.at(index));
}

void Rerun::at(HookPoint point, int layer, int position, std::span<float> numbers) {
  if (point == HookPoint::kResidual && layer == first_layer() - 1)
    std::ranges::copy(recording_->row(point, layer, position), numbers.begin());
  replacement_.apply(point, layer, position, numbers, head_size_);
}

}  // namespace seeit
