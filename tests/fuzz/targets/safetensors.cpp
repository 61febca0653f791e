#include "model/safetensors.h"

#include "fuzz/target.h"

// Input that starts as JSON is a header, and gets its length and some weights. Any other is the whole file.
void seeit::fuzz::read(std::string_view input) {
  const std::uint64_t length = input.size();
  const std::string_view prefix(reinterpret_cast<const char*>(&length),
                                input.starts_with('{') ? sizeof length : 0);
  write_file(scratch_folder() / Safetensors::kSingleFile,
             {prefix, input, std::string(prefix.size() * 8, '\1')});
  for (const auto& [name, tensor] : Safetensors::tensors_in(scratch_folder() / Safetensors::kSingleFile)) {
    std::vector<float> weights(tensor->size());
    tensor->read(0, weights);
  }
}
