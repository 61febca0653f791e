#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "conversation/edits.h"

namespace seeit {

// A steering vector, with what is known about it. Its file is llama.cpp's control vector.
struct ControlVector {
  std::string name;
  Directions directions;
  std::string architecture;
  // These two are known only for a vector that we made.
  std::optional<int> model_layers;
  std::optional<double> falls_apart_at;  // The least strength at which the text was no longer sound.
};

ControlVector read_control_vector(const std::filesystem::path& path);
std::string control_vector_file(const ControlVector& vector);

}  // namespace seeit
