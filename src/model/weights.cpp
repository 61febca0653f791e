#include "model/weights.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/packing.h"
#include "support/machine.h"

namespace seeit {
namespace {

// Hands out a model's tensors by name, and notes which matrices there are to pack.
class Reader {
 public:
  Reader(const Safetensors& files, Precision precision, Weights& weights)
      : precision_(precision), weights_(weights) {
    for (const auto& [name, tensor] : files.tensors) {
      const bool prefixed = name.starts_with("model.") || name.starts_with("transformer.");
      unused_[prefixed ? name.substr(name.find('.') + 1) : name] = tensor;
    }
  }

  bool has(const std::string& name) const { return unused_.contains(name); }
  std::vector<MatrixSource>& sources() { return sources_; }

  Tensor take(const std::string& name, const std::vector<std::int64_t>& shape) {
    if (!has(name))
      throw Error("The weights lack {}, which config.json calls for. Get both files again.", name);
    Tensor tensor = std::move(unused_.extract(name).mapped());
    const auto size = static_cast<std::uint64_t>(shape[0] * (shape.size() == 2 ? shape[1] : 1));
    if (tensor.shape != shape || tensor.bytes != size * bytes_per_number(tensor.format())) {
      throw Error("{} has the shape {} in {} bytes, but config.json calls for {}. Get both files again.",
                  tensor.name, tensor.shape, tensor.bytes, shape);
    }
    weights_.count += size;
    return tensor;
  }

  void append_vector(const std::string& name, int size, std::vector<float>& out) {
    const Tensor tensor = take(name, {size});
    out.resize(out.size() + size);
    tensor.read(0, std::span(out).last(size));
    weights_.bytes += size * sizeof(float);
  }

  Norm norm(const std::string& name, int size, bool with_bias = false) {
    Norm result;
    append_vector(name + ".weight", size, result.gain);
    if (with_bias) append_vector(name + ".bias", size, result.bias);
    return result;
  }

  // `parts` gives the name and row count of each layer that is joined into this one.
  void linear(Linear& out, const std::vector<std::pair<std::string, int>>& parts, int columns,
              bool with_bias) {
    std::vector<Tensor> tensors;
    int total_rows = 0;
    for (const auto& [name, rows] : parts) {
      tensors.push_back(take(name + ".weight", {rows, columns}));
      if (with_bias) append_vector(name + ".bias", rows, out.bias);
      total_rows += rows;
    }
    plan(out.matrix, total_rows, columns, std::move(tensors));
  }

  void transposed_linear(Linear& out, const std::string& name, int rows, int columns) {
    plan(out.matrix, rows, columns, {take(name + ".weight", {columns, rows})}).transposed = true;
    append_vector(name + ".bias", rows, out.bias);
  }

  MatrixSource& plan(Matrix& matrix, int rows, int columns, std::vector<Tensor> parts) {
    NumberFormat format = parts[0].format();
    if (std::ranges::any_of(parts, [&](const Tensor& part) { return part.format() != format; })) {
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
        throw Error("config.json has no place for the weights {}. Get both files again.", tensor.name);
    }
  }

 private:
  Precision precision_;
  Weights& weights_;
  std::map<std::string, Tensor> unused_;
  std::vector<MatrixSource> sources_;
};

void read_llama_like(Reader& reader, const ModelConfig& config, Weights& weights) {
  const int width = config.width;
  weights.token_embeddings = reader.take("embed_tokens.weight", {config.vocabulary, width});
  for (int index = 0; index < config.layers; ++index) {
    Layer& layer = weights.layers[index];
    const auto name = [&](const char* part) { return fmt::format("layers.{}.{}", index, part); };
    layer.attention_norm = reader.norm(name("input_layernorm"), width);
    reader.linear(layer.qkv,
                  {{name("self_attn.q_proj"), config.query_width()},
                   {name("self_attn.k_proj"), config.kv_width()},
                   {name("self_attn.v_proj"), config.kv_width()}},
                  width, config.qkv_bias);
    if (config.family == Family::kQwen3) {
      layer.query_norm = reader.norm(name("self_attn.q_norm"), config.head_size);
      layer.key_norm = reader.norm(name("self_attn.k_norm"), config.head_size);
    }
    reader.linear(layer.attention_output, {{name("self_attn.o_proj"), width}}, config.query_width(),
                  config.attention_output_bias);
    layer.mlp_norm = reader.norm(name("post_attention_layernorm"), width);
    if (config.fused_mlp) {
      reader.linear(layer.mlp_up, {{name("shared_mlp.input_linear"), 2 * config.mlp_width}}, width, false);
      reader.linear(layer.mlp_down, {{name("shared_mlp.output_linear"), width}}, config.mlp_width, false);
      continue;
    }
    reader.linear(layer.mlp_up,
                  {{name("mlp.gate_proj"), config.mlp_width}, {name("mlp.up_proj"), config.mlp_width}}, width,
                  config.mlp_bias);
    reader.linear(layer.mlp_down, {{name("mlp.down_proj"), width}}, config.mlp_width, config.mlp_bias);
  }
  weights.final_norm = reader.norm("norm", width);
}

void read_gpt2(Reader& reader, const ModelConfig& config, Weights& weights) {
  const int width = config.width;
  weights.token_embeddings = reader.take("wte.weight", {config.vocabulary, width});
  weights.position_embeddings = reader.take("wpe.weight", {config.context, width});
  for (int index = 0; index < config.layers; ++index) {
    Layer& layer = weights.layers[index];
    const auto name = [&](const char* part) { return fmt::format("h.{}.{}", index, part); };
    layer.attention_norm = reader.norm(name("ln_1"), width, true);
    reader.transposed_linear(layer.qkv, name("attn.c_attn"), 3 * width, width);
    reader.transposed_linear(layer.attention_output, name("attn.c_proj"), width, width);
    layer.mlp_norm = reader.norm(name("ln_2"), width, true);
    reader.transposed_linear(layer.mlp_up, name("mlp.c_fc"), config.mlp_width, width);
    reader.transposed_linear(layer.mlp_down, name("mlp.c_proj"), width, config.mlp_width);
  }
  weights.final_norm = reader.norm("ln_f", width, true);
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
  Tensor tensor = weights.token_embeddings;
  if (!config.tied_output || reader.has("lm_head.weight")) {
    tensor = reader.take("lm_head.weight", {config.vocabulary, config.width});
    if (config.tied_output) weights.count -= tensor.size();  // A second copy of the embeddings.
  }
  MatrixSource& source = reader.plan(weights.output.matrix, config.vocabulary, config.width, {tensor});
  if (precision == Precision::kInt8) source.column_scales = share_gain_with_output(weights.final_norm);
}

}  // namespace

Weights load_weights(const fs::path& folder, const ModelConfig& config, Precision precision,
                     const fs::path& cache, ThreadPool& pool, const Progress& progress) {
  const Safetensors files = Safetensors::open(folder);
  Weights weights;
  weights.layers.resize(config.layers);
  Reader reader(files, precision, weights);
  (config.family == Family::kGpt2 ? read_gpt2 : read_llama_like)(reader, config, weights);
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
                       ? pack_through_cache(reader.sources(), files.files, cache, pool, progress)
                       : pack_in_memory(reader.sources(), pool, progress);
  return weights;
}

}  // namespace seeit
