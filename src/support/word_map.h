#pragma once

#include <array>
#include <span>
#include <vector>

namespace seeit {

using Point = std::array<double, 2>;

// Flattens the directions of some embeddings onto the plane in which they differ most: their first two
// principal components. Each axis points so that the first row lies on its positive side.
std::vector<Point> map_of(std::span<const std::vector<float>> rows);

}  // namespace seeit
