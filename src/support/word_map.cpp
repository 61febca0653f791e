#include "support/word_map.h"

#include <cmath>
#include <valarray>

namespace seeit {
namespace {

using Vector = std::valarray<double>;

Vector direction_of(const Vector& vector) {
  const double length = std::sqrt((vector * vector).sum());
  return length > 1e-12 ? Vector(vector / length) : Vector(0.0, vector.size());
}

// Multiplying any start by the rows' products again and again turns it towards their widest spread.
Vector widest_spread(const std::vector<Vector>& rows) {
  constexpr int kRounds = 2000;
  std::vector<Vector> products(rows.size(), Vector(rows.size()));
  Vector mix(rows.size());
  for (std::size_t one = 0; one < rows.size(); ++one) {
    mix[one] = 1 / (1 + static_cast<double>(one));
    for (std::size_t other = 0; other < rows.size(); ++other)
      products[one][other] = (rows[one] * rows[other]).sum();
  }
  for (int round = 0; round < kRounds; ++round) {
    Vector next(rows.size());
    for (std::size_t one = 0; one < rows.size(); ++one) next[one] = (products[one] * mix).sum();
    mix = direction_of(next);
  }
  Vector axis(0.0, rows[0].size());
  for (std::size_t one = 0; one < rows.size(); ++one) axis += mix[one] * rows[one];
  return direction_of(mix[0] < 0 ? Vector(-axis) : axis);
}

}  // namespace

std::vector<Point> map_of(std::span<const std::vector<float>> rows) {
  if (rows.empty()) return {};
  std::vector<Vector> centred;
  Vector mean(0.0, rows[0].size());
  for (const std::vector<float>& row : rows) {
    Vector vector(row.size());
    for (std::size_t at = 0; at < row.size(); ++at) vector[at] = row[at];
    mean += centred.emplace_back(direction_of(vector)) / static_cast<double>(rows.size());
  }
  for (Vector& row : centred) row -= mean;
  std::vector<Point> points(rows.size());
  for (const int which : {0, 1}) {
    const Vector axis = widest_spread(centred);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      points[at][which] = (centred[at] * axis).sum();
      centred[at] -= points[at][which] * axis;
    }
  }
  return points;
}

}  // namespace seeit
