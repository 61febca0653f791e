#include "model/weights.h"

#include <algorithm>
#include <cmath>

#include "model/read_layer.h"
#include "support/machine.h"

namespace seeit {
namespace {

void read_embeddings(TensorReader& reader, const ModelConfig& config, Weights& weights) {
  const TensorNames& names = reader.names();
  weights.token_embeddings = reader.take(names.token_embeddings, {config.vocabulary, config.width});
  if (config.learns_positions)
    weights.position_embeddings =
        reader.take(names.position_embeddings, {config.trained_context, config.width});
  if (const int size = config.layer_embedding_size; size > 0) {
    weights.layer_embeddings = reader.take(names.layer_embeddings, {config.vocabulary, config.layers * size});
    reader.linear(weights.layer_embeddings_from_token, names.layer_embeddings_from_token,
                  {{config.layers * size}, config.width});
    weights.layer_embeddings_norm = reader.norm(names.layer_embeddings_norm, size);
  }
}

std::uint64_t idle_bytes_of(const Layer& layer, const ExpertsShape& shape) {
  if (layer.experts.all.empty()) return 0;
  std::uint64_t each = 0;
  for (const Linear* linear : {&layer.experts.all[0].up, &layer.experts.all[0].down}) {
    for (const Matrix& matrix : linear->matrices) each += matrix.bytes();
  }
  return each * (shape.count - shape.chosen);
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

void read_output(TensorReader& reader, const ModelConfig& config, Precision precision, Weights& weights) {
  reader.enter(PlacedTensor::Part::kOutput);
  weights.final_norm = reader.norm(reader.names().final_norm, config.width);
  SharedTensor tensor = weights.token_embeddings;
  if (!config.tied_output || reader.has(reader.names().output)) {
    tensor = reader.take(reader.names().output, {config.vocabulary, config.width});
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
  TensorReader reader(checkpoint, precision, weights);
  read_embeddings(reader, config, weights);
  for (int index = 0; index < config.layers; ++index) {
    read_layer(reader, config, index, weights.layers[index]);
    weights.idle_bytes += idle_bytes_of(weights.layers[index], config.experts);
  }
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
