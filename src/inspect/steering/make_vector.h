#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "model/gguf/control_vector.h"

namespace seeit {

// Texts of the kind that the model is to move toward, and of the kind that it is to move away from.
struct Examples {
  static constexpr std::size_t kMaxEach = 200;
  static constexpr std::size_t kMaxBytes = 2000;

  std::string name;
  std::vector<std::string> toward;
  std::vector<std::string> away;
};

// Takes each line that is not blank as an example.
std::vector<std::string> examples_in(std::string_view text);

// By their ids, such as "sea".
const std::map<std::string, Examples>& ready_made_examples();

// The direction is the mean residual of the one kind less that of the other. The model then writes with it at
// several depths and strengths, and the try that moved its text furthest while that stayed sound becomes
// strength 1.
Task<ControlVector> make_vector(std::shared_ptr<Engine> engine, Examples examples);

// Throws unless the vector fits the engine's model. Gives it at strength 1.
Steer steer_with(const Engine& engine, const std::string& id, const ControlVector& vector);

}  // namespace seeit
