#include "model/tensor_reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <numeric>

namespace seeit {
namespace {

constexpr std::size_t kMostStacked = 4;

// Some of another tensor's rows, such as one expert's.
class RowsOf : public Tensor {
 public:
  RowsOf(SharedTensor whole, std::int64_t first_row, int rows, int columns)
      : whole_(std::move(whole)), first_(first_row * columns), shape_{rows, columns} {}

  const std::string& name() const override { return whole_->name(); }
  const std::vector<std::int64_t>& shape() const override { return shape_; }
  std::uint64_t size() const override { return shape_[0] * shape_[1]; }
  NumberFormat format() const override { return whole_->format(); }
  BlockForm form() const override { return whole_->form(); }
  void read(std::uint64_t first, std::span<float> out) const override { whole_->read(first_ + first, out); }
  void read_blocks(std::uint64_t first_block, std::span<CodedBlock> out) const override {
    whole_->read_blocks(first_ / kBlockColumns + first_block, out);
  }

 private:
  SharedTensor whole_;
  std::uint64_t first_;
  std::vector<std::int64_t> shape_;
};

std::vector<std::string> cut_at(std::string_view text, std::string_view mark) {
  std::vector<std::string> pieces;
  for (std::size_t end = 0; (end = text.find(mark)) != std::string_view::npos;
       text.remove_prefix(end + mark.size()))
    pieces.emplace_back(text.substr(0, end));
  pieces.emplace_back(text);
  return pieces;
}

std::string of_expert(const std::string& name, std::size_t expert) {
  return boost::replace_first_copy(name, "{}", std::to_string(expert));
}

// Converters drop and add dimensions of length 1 as they please.
TensorReader::Shape squeezed(TensorReader::Shape shape) {
  std::erase(shape, 1);
  return shape;
}

int all_rows(const TensorReader::Stack& stack) {
  return std::reduce(stack.rows.begin(), stack.rows.end());
}

}  // namespace

Matrix matrix_for(const Tensor& tensor, int rows, int columns, Precision precision) {
  Matrix matrix{.format = tensor.format(), .form = tensor.form(), .rows = rows, .columns = columns};
  if (!matrix.is_rounded() && (precision == Precision::kInt8 || precision == Precision::kInt4)) {
    matrix.format = NumberFormat::kBlocks;
    matrix.form = precision == Precision::kInt8 ? kInt8Form : kInt4Form;
  }
  return matrix;
}

TensorReader::TensorReader(const Checkpoint& checkpoint, Precision precision, Weights& weights)
    : checkpoint_(checkpoint),
      names_(checkpoint.names()),
      precision_(precision),
      weights_(weights),
      unused_(checkpoint.tensors()) {}

void TensorReader::enter(PlacedTensor::Part part, std::optional<int> layer) {
  part_ = part;
  layer_ = layer;
}

// A few tensors have no ".weight" in their names.
std::string TensorReader::key_of(const std::string& name, std::string_view suffix) const {
  const std::string bare = layer_ ? fmt::format("{}.{}.{}", names_.layers, *layer_, name) : name;
  return suffix == ".weight" && unused_.contains(bare) ? bare : bare + std::string(suffix);
}

// Gives the first spelling whose first tensor the file still has. With none, an error will name the usual
// one.
std::vector<std::string> TensorReader::spelling_of(Name name) const {
  const std::vector<std::string> spellings = cut_at(name, " | ");
  for (const std::string& spelling : spellings) {
    std::vector<std::string> parts = cut_at(spelling, " + ");
    if (holds(of_expert(parts[0], 0))) return parts;
  }
  return cut_at(spellings[0], " + ");
}

SharedTensor TensorReader::take(Name name, const Shape& shape, std::string_view suffix) {
  const auto [settings, advice] = checkpoint_.wording();
  const std::string key = key_of(spelling_of(name)[0], suffix);
  if (!unused_.contains(key))
    throw Error("The weights lack {}, which {} calls for. {}", key, settings, advice);
  SharedTensor tensor = std::move(unused_.extract(key).mapped());
  const auto size = std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies());
  if (tensor->shape().empty() || squeezed(tensor->shape()) != squeezed(shape) || tensor->size() != size) {
    throw Error("{} has the shape {} and {} weights, but {} calls for {}. {}", tensor->name(),
                tensor->shape(), tensor->size(), settings, shape, advice);
  }
  weights_.count += size;
  weights_.tensors.push_back({tensor, part_, layer_});
  return tensor;
}

std::vector<float> TensorReader::numbers(Name name, const Shape& shape, std::string_view suffix) {
  const SharedTensor tensor = take(name, shape, suffix);
  std::vector<float> all(tensor->size());
  tensor->read(0, all);
  weights_.bytes += all.size() * sizeof(float);
  return all;
}

Norm TensorReader::norm(Name name, int size) {
  const ModelConfig& config = checkpoint_.config();
  const std::string spelt = spelling_of(name)[0];
  const PlacedTensor::Part around = std::exchange(part_, PlacedTensor::Part::kNorms);
  Norm result{config.layer.norm, config.norm_epsilon, numbers(spelt, {size})};
  if (names_.gains_lack_one && name != names_.delta_norm)
    std::ranges::for_each(result.gain, [](float& gain) { gain += 1; });
  if (result.kind == NormKind::kLayer) result.bias = numbers(spelt, {size}, ".bias");
  part_ = around;
  return result;
}

void TensorReader::stack_up(Linear& out, SharedTensor tensor, int rows, const Stack& stack) {
  out.matrices.reserve(kMostStacked);  // The sources point at them.
  const Matrix matrix =
      matrix_for(*tensor, rows, stack.columns, stack.stays_exact ? Precision::kStored : precision_);
  // Rows that the file has rounded are packed in another way than those that we round.
  if (out.matrices.empty() || sources_.back().matrix != &out.matrices.back() ||
      out.matrices.back().format != matrix.format || out.matrices.back().form != matrix.form ||
      (matrix.is_rounded() && sources_.back().parts[0]->format() != tensor->format())) {
    sources_.push_back({.matrix = &out.matrices.emplace_back(matrix), .transposed = names_.transposed});
  } else {
    out.matrices.back().rows += rows;
  }
  sources_.back().parts.push_back(std::move(tensor));
}

void TensorReader::linear(Linear& out, Name name, const Stack& stack) {
  const std::vector<std::string> parts = spelling_of(name);
  const bool is_fused = parts.size() == 1;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (part >= stack.rows.size()) {
      if (stack.spare_rows > 0) pass_over(parts[part]);
      continue;
    }
    const int rows = is_fused ? all_rows(stack) : stack.rows[part];
    const int stored = rows + (is_fused ? stack.spare_rows : 0);
    SharedTensor tensor =
        take(parts[part], names_.transposed ? Shape{stack.columns, stored} : Shape{stored, stack.columns});
    weights_.tensors.back().may_be_rounded = !stack.stays_exact;
    if (stored > rows) tensor = std::make_shared<RowsOf>(tensor, 0, rows, stack.columns);
    stack_up(out, std::move(tensor), rows, stack);
    if (stack.has_bias)
      std::copy_n(numbers(parts[part], {stored}, ".bias").begin(), rows, std::back_inserter(out.bias));
  }
}

void TensorReader::experts(std::vector<Mlp>& all, Linear Mlp::* which, Name name, const Stack& stack) {
  const std::vector<std::string> parts = spelling_of(name);
  const bool are_apart = parts[0].find("{}") != std::string::npos;
  const auto rows_of = [&](std::size_t part) {
    return parts.size() == 1 ? all_rows(stack) : stack.rows.at(part);
  };
  std::vector<SharedTensor> together;
  for (std::size_t part = 0; !are_apart && part < parts.size(); ++part) {
    together.push_back(take(parts[part], {std::ssize(all), rows_of(part), stack.columns}));
    weights_.tensors.back().may_be_rounded = true;
  }
  for (std::size_t expert = 0; expert < all.size(); ++expert) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const int rows = rows_of(part);
      if (are_apart) {
        linear(all[expert].*which, of_expert(parts[part], expert), {{rows}, stack.columns});
      } else {
        stack_up(all[expert].*which,
                 std::make_shared<RowsOf>(together[part], expert * rows, rows, stack.columns), rows, stack);
      }
    }
  }
}

void TensorReader::pass_over(Name name) {
  const std::string spelt = spelling_of(name)[0];
  for (const char* suffix : {".weight", ".bias"}) unused_.erase(key_of(spelt, suffix));
}

void TensorReader::require_all_used() const {
  const auto [settings, advice] = checkpoint_.wording();
  for (const auto& [name, tensor] : unused_) {
    const bool buffer =
        name.ends_with(".attn.bias") || name.ends_with(".masked_bias") || name.ends_with("inv_freq");
    if (!buffer)
      throw Error("There is no place for the weights {} in {}. {}", tensor->name(), settings, advice);
  }
}

}  // namespace seeit
