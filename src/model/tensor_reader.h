#pragma once

#include <string>
#include <vector>

#include "model/packing.h"
#include "model/weights.h"

namespace seeit {

// Says in what form a tensor's weights will lie in memory.
Matrix matrix_for(const Tensor& tensor, int rows, int columns, Precision precision);

// Hands out a model's tensors by name, checks their shapes, and notes which matrices there are to pack.
class TensorReader {
 public:
  using Name = TensorNames::Name;
  using Shape = std::vector<std::int64_t>;

  struct Stack {
    std::vector<int> rows;  // For each matrix. The file may also hold them all as one.
    int columns = 0;
    bool has_bias = false;
    bool stays_exact = false;  // Rounding it would save little, and change which experts are chosen.
    int spare_rows = 0;        // The file may hold this many more after them, which the model never uses.
  };

  TensorReader(const Checkpoint& checkpoint, Precision precision, Weights& weights);

  const TensorNames& names() const { return names_; }
  std::vector<MatrixSource>& sources() { return sources_; }

  // The tensors that are taken from now on belong there.
  void enter(PlacedTensor::Part part, std::optional<int> layer = {});

  bool has(Name name) const { return holds(spelling_of(name)[0]); }
  SharedTensor take(Name name, const Shape& shape, std::string_view suffix = ".weight");
  std::vector<float> numbers(Name name, const Shape& shape, std::string_view suffix = ".weight");
  Norm norm(Name name, int size);
  // Adds rows to `out`, which must stay where it is until the matrices are packed.
  void linear(Linear& out, Name name, const Stack& stack);
  // Reads one matrix of every expert.
  void experts(std::vector<Mlp>& all, Linear Mlp::* which, Name name, const Stack& stack);
  void pass_over(Name name);

  // A weight that we would ignore means that we are running some other model than the one stored.
  void require_all_used() const;

 private:
  std::vector<std::string> spelling_of(Name name) const;
  std::string key_of(const std::string& name, std::string_view suffix) const;
  bool holds(const std::string& name) const { return unused_.contains(key_of(name, ".weight")); }
  void stack_up(Linear& out, SharedTensor tensor, int rows, const Stack& stack);

  const Checkpoint& checkpoint_;
  const TensorNames& names_;
  Precision precision_;
  Weights& weights_;
  PlacedTensor::Part part_ = PlacedTensor::Part::kEmbeddings;
  std::optional<int> layer_;
  Tensors unused_;
  std::vector<MatrixSource> sources_;
};

}  // namespace seeit
