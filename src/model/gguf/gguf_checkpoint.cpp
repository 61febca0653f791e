#include "model/gguf/gguf_checkpoint.h"

#include <algorithm>

#include "model/gguf/gguf_families.h"
#include "model/gguf/gguf_settings.h"
#include "model/gguf/gguf_tensor.h"
#include "model/unsupported.h"

namespace seeit {
namespace {

using GgufTensors = std::vector<std::shared_ptr<GgufTensor>>;

// Each tensor needs a place of its own, or a small file could ask for any amount of memory.
void require_no_overlap(GgufTensors tensors) {
  std::ranges::sort(tensors, {}, [](const auto& tensor) {
    return std::pair(tensor->entry().file.get(), tensor->entry().offset);
  });
  const auto overlap = [](const auto& a, const auto& b) {
    return a->entry().file == b->entry().file && a->entry().offset + a->bytes() > b->entry().offset;
  };
  if (const auto found = std::ranges::adjacent_find(tensors, overlap); found != tensors.end())
    refuse_damaged((*found)->entry().file->path(), "Two of its tensors overlap.");
}

// Many downloaders make the file whole at once, and fill it in piece by piece. A layer's norm is never all
// zeros.
void require_filled_in(const GgufTensor& tensor) {
  constexpr std::uint64_t kMostLookedAt = 4096;
  if (!tensor.name().ends_with("_norm.weight") || tensor.format() == NumberFormat::kBlocks) return;
  std::vector<float> gains(std::min(tensor.size(), kMostLookedAt));
  tensor.read(0, gains);
  if (std::ranges::count(gains, 0.0F) == std::ssize(gains)) {
    refuse_damaged(
        tensor.entry().file->path(),
        fmt::format("{} is all zeros, as in a download that has not finished.", excerpt(tensor.name())));
  }
}

bool makes_queries_or_keys(std::string_view name) {
  return std::ranges::any_of(std::array{".attn_q.", ".attn_k.", ".attn_qkv."},
                             [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

}  // namespace

GgufCheckpoint::GgufCheckpoint(const GgufHeader& header, std::optional<int> most_context)
    : files_(header.files) {
  naming_the_file(files_[0], [&] { require_runnable_gguf(header.metadata); });
  GgufTensors all;
  std::map<std::string_view, std::uint64_t> weights_by_type;
  for (const GgufEntry& entry : header.entries) {
    if (entry.sees_pictures()) continue;
    const auto& tensor = all.emplace_back(std::make_shared<GgufTensor>(entry));
    if (!tensors_.emplace(entry.name, tensor).second)
      refuse_damaged(entry.file->path(), fmt::format("It lists {} twice.", excerpt(entry.name)));
    weights_by_type[tensor->type().name] += tensor->size();
    is_rounded_ = is_rounded_ || tensor->format() == NumberFormat::kBlocks;
    if (tensor->type().widened) widened_.emplace(tensor->type().name);
  }
  require_no_overlap(all);
  for (const auto& tensor : all) require_filled_in(*tensor);

  naming_the_file(files_[0], [&] {
    config_ = read_config(config_from_gguf(header.metadata, tensors_), most_context);
    mix_ = mix_name(field<std::int64_t>(header.metadata, "general.file_type", -1));
  });
  if (mix_.empty())
    mix_ = std::ranges::max_element(weights_by_type, {}, [](const auto& type) { return type.second; })->first;
  config_.sees_pictures = std::ranges::any_of(header.entries, &GgufEntry::sees_pictures);
  names_ = gguf_tensor_names();
  if (!interleaves_rope_pairs(header.metadata)) return;
  const MixerShape& mixer = config_.mixer(0);  // In these families, all layers are alike.
  for (const auto& tensor : all) {
    if (makes_queries_or_keys(tensor->name()))
      tensor->separate_rope_pairs(mixer.head_size, mixer.width() + mixer.kv_width());
  }
}

}  // namespace seeit
