#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

// A part of the model that can be switched off. The mixer is a layer's whole attention, or what stands in its
// place.
struct ModelPart {
  enum class Kind : std::uint8_t { kHead, kMixer, kMlp, kExpert };

  Kind kind = Kind::kHead;
  int layer = 0;
  int index = 0;  // Which head or expert of the layer.

  bool is_one_of_many() const { return kind == Kind::kHead || kind == Kind::kExpert; }
  // Reads "head:9.6", "mixer:9", "mlp:5" or "expert:3.17".
  static ModelPart named(std::string_view name);
  std::string name() const;
  // As in a sentence: "head 9.6".
  std::string label() const;

  auto operator<=>(const ModelPart&) const = default;
};

// For each layer, what a strength of 1 adds to the residual after it.
using Directions = std::map<int, std::vector<float>>;

// A steering vector, with how hard it pushes.
struct Steer {
  static constexpr double kMaxStrength = 100;

  std::string vector;  // Its id among the user's vectors.
  std::string name;
  double strength = 1;
  std::string hash;  // Of the directions.
  // An answer's outline has only the fields above.
  std::shared_ptr<const Directions> directions;

  static Steer along(std::string vector, std::string name, Directions directions);
  // The same with only some of its layers.
  Steer between(int first_layer, int last_layer) const;
};

// Changes to the inside of a model. They are part of its variant.
struct Edits {
  static constexpr std::size_t kMaxSteers = 8;

  std::set<ModelPart> off;
  std::vector<Steer> steers;

  // Leaves out each vector whose strength is 0, which must not change even a bit.
  Edits acting() const;
  bool empty() const { return key().empty(); }
  // Equal for two sets of edits only if they do the same. Empty if they do nothing.
  std::string key() const;
  // "head 9.6 off, the sea × 1.5"
  std::string summary() const;
};

// Names the edits, without the vectors' numbers.
Json to_json(const Edits& edits);
Edits read_edits(const Json& json);

// The vectors' numbers, which are stored beside those names.
Json directions_record(const Directions& directions);
Directions read_directions(const Json& record);
Json vectors_record(const Edits& edits);
void read_vectors(const Json& record, Edits& edits);

}  // namespace seeit
