#include "model/gguf/control_vector.h"

#include <charconv>

#include "model/gguf/gguf_tensor.h"
#include "model/unsupported.h"

namespace seeit {
namespace {

constexpr std::string_view kDirection = "direction.";
constexpr std::uint64_t kMostVectorNumbers = 1 << 22;

class GgufBytes {
 public:
  template <class Number>
  GgufBytes& number(Number value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    return *this;
  }
  GgufBytes& text(std::string_view value) {
    number<std::uint64_t>(value.size()).bytes += value;
    return *this;
  }
  // The type's number comes before each value.
  void setting(std::string_view key, const Json& value) {
    constexpr std::uint32_t kWhole = 4;
    constexpr std::uint32_t kFloat = 6;
    constexpr std::uint32_t kWords = 8;
    text(key);
    if (value.is_string()) number(kWords).text(value.get<std::string>());
    if (value.is_number_float()) number(kFloat).number(value.get<float>());
    if (value.is_number_integer()) number(kWhole).number(value.get<std::uint32_t>());
  }
  void align() { bytes.resize((bytes.size() + kAlignment - 1) / kAlignment * kAlignment); }

  static constexpr std::size_t kAlignment = 32;
  std::string bytes;
};

}  // namespace

ControlVector read_control_vector(const fs::path& path) {
  const GgufHeader header = read_gguf_header(path);
  const Json& settings = header.metadata;
  if (member(settings, "general.architecture") != "controlvector")
    throw Error("{} is a model or another kind of GGUF file, and no control vector.", path.string());
  ControlVector vector = naming_the_file(path, [&] {
    return ControlVector{.name = field<std::string>(settings, "general.name", ""),
                         .architecture = field<std::string>(settings, "controlvector.model_hint", ""),
                         .model_layers = optional_field<int>(settings, "seeit.model_layers"),
                         .falls_apart_at = optional_field<double>(settings, "seeit.falls_apart_at")};
  });
  std::uint64_t numbers = 0;
  for (const GgufEntry& entry : header.entries) {
    const std::string_view name = entry.name;
    int layer = 0;
    const char* const end = name.data() + name.size();
    if (!name.starts_with(kDirection) ||
        std::from_chars(&name[kDirection.size() - 1] + 1, end, layer).ptr != end || layer < 1 ||
        entry.shape.size() != 1 || vector.directions.contains(layer))
      refuse_damaged(path, fmt::format("{} is no direction for a layer from 1 on.", excerpt(name)));
    const GgufTensor tensor(entry);
    numbers += tensor.size();
    if (numbers > kMostVectorNumbers)
      throw Error("{} has more than {} numbers.", path.string(), kMostVectorNumbers);
    vector.directions[layer].resize(tensor.size());
    tensor.read(0, vector.directions[layer]);
  }
  if (vector.directions.empty()) refuse_damaged(path, "It holds no direction.");
  return vector;
}

std::string control_vector_file(const ControlVector& vector) {
  constexpr std::uint32_t kGgufVersion = 3;
  Json settings = {{"general.architecture", "controlvector"},
                   {"general.name", vector.name},
                   {"controlvector.model_hint", vector.architecture},
                   {"controlvector.layer_count", vector.directions.size()}};
  if (vector.model_layers) settings["seeit.model_layers"] = *vector.model_layers;
  if (vector.falls_apart_at) settings["seeit.falls_apart_at"] = *vector.falls_apart_at;
  GgufBytes head{"GGUF"};
  head.number(kGgufVersion)
      .number<std::uint64_t>(vector.directions.size())
      .number<std::uint64_t>(settings.size());
  for (const auto& item : settings.items()) head.setting(item.key(), item.value());
  GgufBytes tensors;
  for (const auto& [layer, numbers] : vector.directions) {
    // A name, one dimension, its length, the type F32, and the place of the numbers.
    head.text(fmt::format("{}{}", kDirection, layer))
        .number<std::uint32_t>(1)
        .number<std::uint64_t>(numbers.size());
    head.number<std::uint32_t>(0).number<std::uint64_t>(tensors.bytes.size());
    for (const float number : numbers) tensors.number(number);
    tensors.align();
  }
  head.align();
  return head.bytes + tensors.bytes;
}

}  // namespace seeit
