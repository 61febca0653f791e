#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "conversation/edits.h"
#include "model/config.h"

// Hooks read or change a token's numbers on their way through the forward pass.
namespace seeit {

// The places in a layer at which a hook is called, in their order.
enum class HookPoint : std::uint8_t {
  kHeads,         // The heads' outputs, side by side.
  kMixerUpdate,   // What the mixer is about to add to the residual.
  kRouterScores,  // A score for each expert, of which the highest are chosen.
  kRouting,       // Each expert's weight, which is 0 unless it was chosen.
  kMlpUpdate,
  kEmbeddingUpdate,  // What the layer's own embedding is about to add.
  kResidual          // After the layer. The residual before layer 0 counts as that of layer -1.
};
constexpr std::size_t kHookPoints = static_cast<std::size_t>(HookPoint::kResidual) + 1;

class Hook {
 public:
  virtual ~Hook() = default;
  virtual void at(HookPoint point, int layer, int position, std::span<float> numbers) = 0;
};

using Hooks = std::vector<std::shared_ptr<Hook>>;

// New numbers for one activation, or for one head's or expert's slice of it.
struct Replacement {
  HookPoint point = HookPoint::kResidual;
  int layer = 0;
  std::optional<int> head;
  std::optional<int> position;  // Unset, it is made at every position.
  std::vector<float> numbers;   // Empty for zeros.

  static Replacement switching_off(const ModelPart& part);
  void apply(HookPoint at_point, int at_layer, int at_position, std::span<float> row,
             const ModelConfig& config) const;
};

// Throws unless the model has every part that the edits name, and the vectors have its shape.
void require_edits_fit(const Edits& edits, const ModelConfig& config);

// Switches parts off, and steers.
class EditHook : public Hook {
 public:
  EditHook(const Edits& edits, const ModelConfig& config);
  void at(HookPoint point, int layer, int position, std::span<float> numbers) override;

 private:
  std::multimap<int, Replacement> off_;  // By layer.
  std::vector<Steer> steers_;
  const ModelConfig& config_;
};

// Keeps a run's activations at the positions from `first` up to `end`.
class Recording : public Hook {
 public:
  enum class Keeps : std::uint8_t { kResiduals, kRouting, kEverything };

  // Throws if that would take too much memory.
  Recording(const ModelConfig& config, int first, int end, Keeps keeps);
  void at(HookPoint point, int layer, int position, std::span<float> numbers) override;

  int first() const { return first_; }
  std::span<const float> row(HookPoint point, int layer, int position) const;

 private:
  std::size_t place_of(HookPoint point, int layer, int position) const;

  int first_;
  int end_;
  // By point. A row is as wide as the widest layer needs, and 0 wide where nothing is kept.
  std::array<std::size_t, kHookPoints> widths_{};
  std::array<std::vector<float>, kHookPoints> numbers_;
};

// Runs recorded tokens again with one replacement. Nothing changes in the layers below it, or at the
// positions before it, so those are not run.
class Rerun : public Hook {
 public:
  Rerun(std::shared_ptr<const Recording> recording, Replacement replacement, const ModelConfig& config);
  void at(HookPoint point, int layer, int position, std::span<float> numbers) override;

  int first_layer() const { return first_layer_; }
  int first_position() const { return replacement_.position.value_or(0); }

 private:
  std::shared_ptr<const Recording> recording_;
  Replacement replacement_;
  const ModelConfig& config_;
  int first_layer_;
};

}  // namespace seeit
