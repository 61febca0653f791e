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

// Hands out a model's tensors by name, and notes which matrices there are to pack.
class Reader {
 public:
  Reader(const Checkpoint& checkpoint, Precision precision, Weights& weights)
      : config_(checkpoint.config()),
        precision_(precision),
        weights_(weights),
        unused_(checkpoint.tensors()) {}

  bool has(const std::string& name) const { return unused_.contains(name); }
  std::vector<MatrixSource>& sources() { return sources_; }

  SharedTensor take(const std::string& name, const std::vector<std::int64_t>& shape) {
    if (!has(name))
      throw Error("The weights lack {}, which config.json calls for. Get both files again.", name);
    SharedTensor tensor = std::move(unused_.extract(name).mapped());
    const auto size = static_cast<std::uint64_t>(shape[0] * (shape.size() == 2 ? shape[1] : 1));
    if (tensor->shape() != shape || tensor->size() != size) {
      throw Error("{} has the shape {} in {} bytes, but config.json calls for {}. Get both files again.",
                  tensor->name(), tensor->shape(), tensor->size() * bytes_per_number(tensor->format()),
                  shape);
    }
    weights_.count += size;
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
    append_vector(name + ".weight", size, result.gain);
    if (result.kind == NormKind::kLayer) append_vector(name + ".bias", size, result.bias);
    return result;
  }

  // Joins the tensors in `names` into one matrix. They have `rows` each, or one tensor has all those rows.
  void linear(Linear& out, const std::string& prefix, const std::vector<std::string_view>& names,
              std::vector<int> rows, int columns, bool with_bias) {
    const int all_rows = std::reduce(rows.begin(), rows.end());
    if (names.size() == 1) rows = {all_rows};
    const bool transposed = config_.family->names.transposed;
    std::vector<SharedTensor> parts;
    for (std::size_t part = 0; part < names.size(); ++part) {
      const std::string name = prefix + std::string(names[part]);
      const int count = rows.at(part);
      parts.push_back(transposed ? take(name + ".weight", {columns, count})
                                 : take(name + ".weight", {count, columns}));
      if (with_bias) append_vector(name + ".bias", count, out.bias);
    }
    plan(out.matrix, all_rows, columns, std::move(parts)).transposed = transposed;
  }

  MatrixSource& plan(Matrix& matrix, int rows, int columns, std::vector<SharedTensor> parts) {
    NumberFormat format = parts[0]->format();
    if (std::ranges::any_of(parts, [&](const SharedTensor& part) { return part->format() != format; })) {
      format = NumberFormat::kF32;
    }
    matrix = {.format = precision_ == Precision::kInt8 ? NumberFormat::kInt8 : format,
              .rows = rows,
              .columns = columns};
    return sources_.emplace_back(MatrixSource{.matrix = &matrix, .parts = std::move(parts)});
  }

  // A weight that we would ignore means that we are running some other model than the one stored.
  void require_all_used() const {
    for (const auto& [name, tensor] : unused_) {
      const bool buffer =
          name.ends_with(".attn.bias") || name.ends_with(".masked_bias") || name.ends_with("inv_freq");
      if (!buffer)
        throw Error("config.json has no place for the weights {}. Get both files again.", tensor->name());
    }
  }

 private:
  const ModelConfig& config_;
  Precision precision_;
  Weights& weights_;
  Tensors unused_;
  std::vector<MatrixSource> sources_;
};

void read_layer(Reader& reader, const ModelConfig& config, int index, Layer& layer) {
  const TensorNames& names = config.family->names;
  const LayerDesign& design = config.layer;
  const int width = config.width;
  const std::string prefix = fmt::format("{}.{}.", names.layers, index);
  const auto norm = [&](std::string_view name, int size) {
    return reader.norm(prefix + std::string(name), size);
  };

  layer.attention_norm = norm(names.attention_norm, width);
  reader.linear(layer.qkv, prefix, names.qkv, {config.query_width(), config.kv_width(), config.kv_width()},
                width, design.qkv_bias);
  if (design.normalizes_queries_and_keys) {
    layer.query_norm = norm(names.query_norm, config.head_size);
    layer.key_norm = norm(names.key_norm, config.head_size);
  }
  reader.linear(layer.attention_output, prefix, {names.attention_output}, {width}, config.query_width(),
                design.attention_output_bias);

  layer.mlp_norm = norm(names.mlp_norm, width);
  const int gate_rows = config.mlp_up_width() - config.mlp_width;
  reader.linear(layer.mlp_up, prefix, names.mlp_up, {gate_rows, config.mlp_width}, width, design.mlp_bias);
  layer.activation = design.activation;
  reader.linear(layer.mlp_down, prefix, {names.mlp_down}, {width}, config.mlp_width, design.mlp_bias);
}

void read_embeddings(Reader& reader, const ModelConfig& config, Weights& weights) {
  const TensorNames& names = config.family->names;
  const auto table = [&](std::string_view name, int rows) {
    return reader.take(fmt::format("{}.weight", name), {rows, config.width});
  };
  weights.token_embeddings = table(names.token_embeddings, config.vocabulary);
  if (config.learns_positions())
    weights.position_embeddings = table(names.position_embeddings, config.context);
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
  weights.final_norm = reader.norm(std::string(config.family->names.final_norm), config.width);
  SharedTensor tensor = weights.token_embeddings;
  if (!config.tied_output || reader.has("lm_head.weight")) {
    tensor = reader.take("lm_head.weight", {config.vocabulary, config.width});
    if (config.tied_output) weights.count -= tensor->size();  // It only repeats the embeddings.
  }
  MatrixSource& source = reader.plan(weights.output.matrix, config.vocabulary, config.width, {tensor});
  if (precision == Precision::kInt8) source.column_scales = share_gain_with_output(weights.final_norm);
}

}  // namespace

Weights load_weights(const Checkpoint& checkpoint, Precision precision, const fs::path& cache,
                     ThreadPool& pool, const Progress& progress) {
  const ModelConfig& config = checkpoint.config();
  Weights weights;
  weights.layers.resize(config.layers);
  Reader reader(checkpoint, precision, weights);
  read_embeddings(reader, config, weights);
  for (int index = 0; index < config.layers; ++index)
    read_layer(reader, config, index, weights.layers[index]);
  read_output(reader, config, precision, weights);
  reader.require_all_used();

  weights.bytes += packed_bytes(reader.sources());
  if (const std::uint64_t free = available_memory(); weights.bytes > free) {
    throw Error(
        "There is too little memory: the weights need {} and {} is free. Close other programs, or use {}.",
        format_bytes(weights.bytes), format_bytes(free),
        precision == Precision::kFull ? "--precision int8" : "a smaller model");
  }
  weights.memory = precision == Precision::kInt8
                       ? pack_through_cache(reader.sources(), checkpoint.identity(), cache, pool, progress)
                       : pack_in_memory(reader.sources(), pool, progress);
  return weights;
}

}  // namespace seeit
