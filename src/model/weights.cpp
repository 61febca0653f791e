#include "model/weights.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/family.h"
#include "model/packing.h"
#include "support/machine.h"

namespace seeit {
namespace {

using Part = PlacedTensor::Part;

Matrix matrix_for(const Tensor& tensor, int rows, int columns, Precision precision) {
  Matrix matrix{.format = tensor.format(), .form = tensor.form(), .rows = rows, .columns = columns};
  if (!matrix.is_rounded() && (precision == Precision::kInt8 || precision == Precision::kInt4)) {
    matrix.format = NumberFormat::kBlocks;
    matrix.form = precision == Precision::kInt8 ? kInt8Form : kInt4Form;
  }
  return matrix;
}

// Hands out a model's tensors by name, and notes which matrices there are to pack.
class Reader {
 public:
  Reader(const Checkpoint& checkpoint, Precision precision, Weights& weights)
      : config_(checkpoint.config()),
        names_(checkpoint.names()),
        wording_(checkpoint.wording()),
        precision_(precision),
        weights_(weights),
        unused_(checkpoint.tensors()) {}

  bool has(const std::string& name) const { return unused_.contains(name); }
  const TensorNames& names() const { return names_; }
  std::vector<MatrixSource>& sources() { return sources_; }

  // The tensors that are taken from now on belong there.
  void enter(Part part, std::optional<int> layer = {}) {
    part_ = part;
    layer_ = layer;
  }

  SharedTensor take(const std::string& name, const std::vector<std::int64_t>& shape) {
    if (!has(name))
      throw Error("The weights lack {}, which {} calls for. {}", name, wording_.settings, wording_.advice);
    SharedTensor tensor = std::move(unused_.extract(name).mapped());
    const auto size = static_cast<std::uint64_t>(shape[0] * (shape.size() == 2 ? shape[1] : 1));
    if (tensor->shape() != shape || tensor->size() != size) {
      throw Error("{} has the shape {} and {} weights, but {} calls for {}. {}", tensor->name(),
                  tensor->shape(), tensor->size(), wording_.settings, shape, wording_.advice);
    }
    weights_.count += size;
    weights_.tensors.push_back({tensor, part_, layer_});
    return tensor;
  }

  void append_vector(const std::string& name, int size, std::vector<float>& out) {
    const SharedTensor tensor = take(name, {size});
    out.resize(out.size() + size);
    tensor->read(0, std::span(out).last(size));
    weights_.bytes += size * sizeof(float);
  }

  Norm norm(const std::string& name, int size) {
    Norm result{.kind = config_.layer.norm};
    const Part around = std::exchange(part_, Part::kNorms);
    append_vector(name + ".weight", size, result.gain);
    if (names_.gains_lack_one) std::ranges::for_each(result.gain, [](float& gain) { gain += 1; });
    if (result.kind == NormKind::kLayer) append_vector(name + ".bias", size, result.bias);
    part_ = around;
    return result;
  }

  // Stacks the tensors in `names`. They have `rows` each, or one tensor has all those rows.
  void linear(Linear& out, const std::string& prefix, const std::vector<std::string_view>& names,
              std::vector<int> rows, int columns, bool with_bias) {
    const int all_rows = std::reduce(rows.begin(), rows.end());
    if (names.size() == 1) rows = {all_rows};
    out.matrices.reserve(names.size());  // The sources point at them.
    for (std::size_t part = 0; part < names.size(); ++part) {
      const std::string name = prefix + std::string(names[part]);
      const int count = rows.at(part);
      const SharedTensor tensor = names_.transposed ? take(name + ".weight", {columns, count})
                                                    : take(name + ".weight", {count, columns});
      if (with_bias) append_vector(name + ".bias", count, out.bias);
      const Matrix matrix = matrix_for(*tensor, count, columns, precision_);
      if (part == 0 || out.matrices.back().format != matrix.format ||
          out.matrices.back().form != matrix.form) {
        sources_.push_back({.matrix = &out.matrices.emplace_back(matrix), .transposed = names_.transposed});
      } else {
        out.matrices.back().rows += count;
      }
      sources_.back().parts.push_back(tensor);
    }
  }

  // A weight that we would ignore means that we are running some other model than the one stored.
  void require_all_used() const {
    for (const auto& [name, tensor] : unused_) {
      const bool buffer =
          name.ends_with(".attn.bias") || name.ends_with(".masked_bias") || name.ends_with("inv_freq");
      if (!buffer)
        throw Error("There is no place for the weights {} in {}. {}", tensor->name(), wording_.settings,
                    wording_.advice);
    }
  }

 private:
  const ModelConfig& config_;
  const TensorNames& names_;
  Checkpoint::Wording wording_;
  Precision precision_;
  Weights& weights_;
  Part part_ = Part::kEmbeddings;
  std::optional<int> layer_;
  Tensors unused_;
  std::vector<MatrixSource> sources_;
};

void read_layer(Reader& reader, const ModelConfig& config, int index, Layer& layer) {
  const TensorNames& names = reader.names();
  const LayerDesign& design = config.layer;
  const int width = config.width;
  const std::string prefix = fmt::format("{}.{}.", names.layers, index);
  const auto norm = [&](std::string_view name, int size) {
    return reader.norm(prefix + std::string(name), size);
  };

  reader.enter(Part::kAttention, index);
  layer.attention_norm = norm(names.attention_norm, width);
  reader.linear(layer.qkv, prefix, names.qkv, {config.query_width(), config.kv_width(), config.kv_width()},
                width, design.qkv_bias);
  if (design.normalizes_queries_and_keys) {
    layer.query_norm = norm(names.query_norm, config.head_size);
    layer.key_norm = norm(names.key_norm, config.head_size);
  }
  reader.linear(layer.attention_output, prefix, {names.attention_output}, {width}, config.query_width(),
                design.attention_output_bias);

  reader.enter(Part::kMlp, index);
  layer.mlp_norm = norm(names.mlp_norm, width);
  const int gate_rows = config.mlp_up_width() - config.mlp_width;
  reader.linear(layer.mlp_up, prefix, names.mlp_up, {gate_rows, config.mlp_width}, width, design.mlp_bias);
  layer.activation = design.activation;
  reader.linear(layer.mlp_down, prefix, {names.mlp_down}, {width}, config.mlp_width, design.mlp_bias);
  if (design.normalizes_updates) {
    layer.attention_update_norm = norm(names.attention_update_norm, width);
    layer.mlp_update_norm = norm(names.mlp_update_norm, width);
  }
}

void read_embeddings(Reader& reader, const ModelConfig& config, Weights& weights) {
  const TensorNames& names = reader.names();
  const auto table = [&](std::string_view name, int rows) {
    return reader.take(fmt::format("{}.weight", name), {rows, config.width});
  };
  weights.token_embeddings = table(names.token_embeddings, config.vocabulary);
  if (config.learns_positions)
    weights.position_embeddings = table(names.position_embeddings, config.trained_context);
}

// The last norm makes a few dimensions huge (in GPT-2, a hundred times the rest), and they magnify the
// rounding of their columns. Moving the square root of a large gain into its column rounds that column
// finer and leaves the product as it was. Without it, GPT-2 is at the edge of our limit for divergence.
std::vector<float> share_gain_with_output(Norm& norm) {
  std::vector<float> scales = norm.gain;
  for (float& scale : scales) scale = std::abs(scale);
  std::vector<float> sorted = scales;
  std::ranges::sort(sorted);
  const float median = sorted[sorted.size() / 2];
  for (std::size_t i = 0; i < scales.size(); ++i) {
    scales[i] = median > 0 ? std::sqrt(std::max(scales[i] / median, 1.0F)) : 1;
    norm.gain[i] /= scales[i];
    if (!norm.bias.empty()) norm.bias[i] /= scales[i];
  }
  return scales;
}

void read_output(Reader& reader, const ModelConfig& config, Precision precision, Weights& weights) {
  reader.enter(Part::kOutput);
  weights.final_norm = reader.norm(std::string(reader.names().final_norm), config.width);
  SharedTensor tensor = weights.token_embeddings;
  if (const std::string name = fmt::format("{}.weight", reader.names().output);
      !config.tied_output || reader.has(name)) {
    tensor = reader.take(name, {config.vocabulary, config.width});
    if (config.tied_output) {
      weights.count -= tensor->size();  // A tied output matrix only repeats the embeddings.
      weights.tensors.pop_back();
    }
  }
  // The output matrix's errors go straight into the scores, so it keeps 8 bits where the rest has 4.
  weights.output = matrix_for(*tensor, config.vocabulary, config.width,
                              precision == Precision::kInt4 ? Precision::kInt8 : precision);
  MatrixSource& source =
      reader.sources().emplace_back(MatrixSource{.matrix = &weights.output, .parts = {tensor}});
  if (weights.output.format != tensor->format())
    source.column_scales = share_gain_with_output(weights.final_norm);
  weights.output_on_disk = tensor;
  weights.output_scales = source.column_scales;
}

// Fills in all but the packed matrices, and returns where those come from.
std::vector<MatrixSource> plan_weights(const Checkpoint& checkpoint, Precision precision, Weights& weights) {
  const ModelConfig& config = checkpoint.config();
  weights.layers.resize(config.layers);
  Reader reader(checkpoint, precision, weights);
  read_embeddings(reader, config, weights);
  for (int index = 0; index < config.layers; ++index)
    read_layer(reader, config, index, weights.layers[index]);
  read_output(reader, config, precision, weights);
  reader.require_all_used();
  weights.bytes += packed_bytes(reader.sources());
  return std::move(reader.sources());
}

std::string_view way_to_shrink(const MatrixSource& source) {
  if (!source.matrix->is_rounded()) return "--precision int8";
  return source.matrix->form == kInt8Form ? "--precision int4" : "a smaller model";
}

}  // namespace

Weights size_weights(const Checkpoint& checkpoint, Precision precision) {
  Weights weights;
  plan_weights(checkpoint, precision, weights);
  return weights;
}

Task<Weights> load_weights(const Checkpoint& checkpoint, Precision precision, const fs::path& cache,
                           ThreadPool& pool, const Progress& progress) {
  Weights weights;
  const std::vector<MatrixSource> sources = plan_weights(checkpoint, precision, weights);
  if (const std::uint64_t free = available_memory(); weights.bytes > free) {
    throw Error(
        "There is too little memory: the weights need {} and {} is free. Close other programs, or use {}.",
        format_bytes(weights.bytes), format_bytes(free), way_to_shrink(sources[0]));
  }
  const bool rounded =
      std::ranges::any_of(sources, [](const MatrixSource& source) { return source.matrix->is_rounded(); });
  const char* kind = name_in(kPrecisionNames, std::min(precision, Precision::kStored));
  if (rounded) {
    weights.memory =
        co_await pack_through_cache(sources, identity_of(checkpoint.files()), {cache, kind}, pool, progress);
  } else {
    weights.memory = co_await pack_in_memory(sources, pool, progress);
  }
  co_return weights;
}

}  // namespace seeit
