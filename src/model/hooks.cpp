#include "model/hooks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/machine.h"

namespace seeit {

namespace {

void require_part(const ModelPart& part, const ModelConfig& config) {
  const auto refuse = [&](const std::string& reason) {
    throw Error("The model has no {}: {}.", part.name(), reason);
  };
  if (part.layer >= config.layers) refuse(fmt::format("its layers run from 0 to {}", config.layers - 1));
  if (part.kind != ModelPart::Kind::kHead && part.kind != ModelPart::Kind::kExpert) return;
  const LayerShape& shape = config.shapes[part.layer];
  const bool is_head = part.kind == ModelPart::Kind::kHead;
  const int count = is_head ? shape.mixer.heads : shape.has_experts ? config.experts.count : 0;
  const char* what = is_head ? "heads" : "experts";
  if (count == 0) refuse(fmt::format("that layer has no {}", what));
  if (part.index >= count) refuse(fmt::format("that layer's {} run from 0 to {}", what, count - 1));
}

}  // namespace

Replacement Replacement::switching_off(const ModelPart& part) {
  using enum ModelPart::Kind;
  if (part.kind == kHead) return {HookPoint::kHeads, part.layer, part.index};
  if (part.kind == kExpert)
    return {HookPoint::kRouterScores, part.layer, part.index, {}, {-std::numeric_limits<float>::infinity()}};
  return {part.kind == kMlp ? HookPoint::kMlpUpdate : HookPoint::kMixerUpdate, part.layer};
}

void Replacement::apply(HookPoint at_point, int at_layer, int at_position, std::span<float> row,
                        const ModelConfig& config) const {
  if (at_point != point || at_layer != layer || at_position != position.value_or(at_position)) return;
  if (head) {
    const std::size_t size = point == HookPoint::kHeads ? config.mixer(layer).head_size : 1;
    row = row.subspan(*head * size, size);
  }
  std::ranges::fill(row, 0.0F);
  std::ranges::copy(numbers, row.begin());
}

void require_edits_fit(const Edits& edits, const ModelConfig& config) {
  std::map<int, int> experts_off;
  for (const ModelPart& part : edits.off) {
    require_part(part, config);
    if (part.kind == ModelPart::Kind::kExpert &&
        ++experts_off[part.layer] > config.experts.count - config.experts.chosen) {
      throw Error("Layer {0} must keep {1} experts to choose from. To switch them all off, use mlp:{0}.",
                  part.layer, config.experts.chosen);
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
    : steers_(edits.acting().steers), config_(config) {
  for (const ModelPart& part : edits.off) off_.emplace(part.layer, Replacement::switching_off(part));
}

void EditHook::at(HookPoint point, int layer, int position, std::span<float> numbers) {
  for (auto [off, end] = off_.equal_range(layer); off != end; ++off)
    off->second.apply(point, layer, position, numbers, config_);
  if (point != HookPoint::kResidual) return;
  for (const Steer& steer : steers_) {
    const auto direction = steer.directions->find(layer);
    if (direction == steer.directions->end()) continue;
    for (std::size_t index = 0; index < numbers.size(); ++index)
      numbers[index] += static_cast<float>(steer.strength) * direction->second[index];
  }
}

Recording::Recording(const ModelConfig& config, int first, int end, Keeps keeps) : first_(first), end_(end) {
  using enum HookPoint;
  const auto keep = [&](HookPoint point, std::size_t width) {
    std::size_t& widest = widths_.at(static_cast<std::size_t>(point));
    widest = std::max(widest, width);
  };
  if (keeps != Keeps::kResiduals) keep(kRouting, config.experts.count);
  if (keeps != Keeps::kRouting) keep(kResidual, config.width);
  if (keeps == Keeps::kEverything) {
    for (const LayerShape& shape : config.shapes) keep(kHeads, shape.mixer.width());
    for (const HookPoint point : {kMixerUpdate, kMlpUpdate, kEmbeddingUpdate}) keep(point, config.width);
  }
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

Rerun::Rerun(std::shared_ptr<const Recording> recording, Replacement replacement, const ModelConfig& config)
    : recording_(std::move(recording)),
      replacement_(std::move(replacement)),
      config_(config),
      first_layer_(replacement_.layer + (replacement_.point == HookPoint::kResidual ? 1 : 0)) {
  // A layer that borrows keys and values needs their maker to run too.
  for (int layer = config.layers - 1; layer >= first_layer_; --layer)
    first_layer_ = std::min(first_layer_, config.mixer(layer).lender.value_or(layer));
}

void Rerun::at(HookPoint point, int layer, int position, std::span<float> numbers) {
  if (point == HookPoint::kResidual && layer == first_layer() - 1)
    std::ranges::copy(recording_->row(point, layer, position), numbers.begin());
  replacement_.apply(point, layer, position, numbers, config_);
}

}  // namespace seeit
