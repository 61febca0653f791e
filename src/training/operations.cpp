#include "training/operations.h"

#include <cmath>
#include <numeric>

#include "training/kernels.h"
#include "training/parameters.h"

namespace seeit::training {
namespace {

constexpr int kPairs = kHeadSize / 2;
constexpr float kAttentionScale = 0.25F;
static_assert(kAttentionScale * kAttentionScale * kHeadSize == 1);

float dot(std::span<const float> one, std::span<const float> other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

float inverse_size(std::span<const float> row) {
  return 1 / std::sqrt(dot(row, row) / kWidth + kNormEpsilon);
}

struct Turns {
  std::array<std::array<float, kPairs>, kWindow> cosine{}, sine{};

  Turns() {
    for (int place = 0; place < kWindow; ++place) {
      for (int pair = 0; pair < kPairs; ++pair) {
        const double angle = place * std::pow(kRopeBase, -1.0 * pair / kPairs);
        cosine[place][pair] = static_cast<float>(std::cos(angle));
        sine[place][pair] = static_cast<float>(std::sin(angle));
      }
    }
  }
};

// Visits each head of each sequence, with a way to cut its own part out of a grid, and its shares.
template <class Visit>
void for_each_head(Grid shares, int length, const Visit& visit) {
  for (int first = 0; first < shares.rows; first += length) {
    for (int head = 0; head < kHeads; ++head) {
      visit([&](Grid grid) { return grid.block(first, length, head * kHeadSize, kHeadSize); },
            shares.block(first, length, head * length, length));
    }
  }
}

}  // namespace

void linear(Grid in, Grid weights, Grid out) {
  add_product(in, weights.transposed(), out);
}

void linear_back(Grid in, Grid weights, Grid d_out, Grid d_in, Grid d_weights) {
  add_product(d_out, weights, d_in);
  add_product(d_out.transposed(), in, d_weights);
}

void rms_norm(Grid in, Grid gain, Grid out) {
  for (int token = 0; token < in.rows; ++token) {
    const std::span<float> x = in.row(token);
    const std::span<float> y = out.row(token);
    const float scale = inverse_size(x);
    for (int at = 0; at < kWidth; ++at) y[at] = x[at] * scale * gain.data[at];
  }
}

void rms_norm_back(Grid in, Grid gain, Grid d_out, Grid d_in, Grid d_gain) {
  for (int token = 0; token < in.rows; ++token) {
    const std::span<float> x = in.row(token);
    const std::span<float> d_x = d_in.row(token);
    const std::span<float> d_y = d_out.row(token);
    const float scale = inverse_size(x);
    std::array<float, kWidth> d_scaled{};
    for (int at = 0; at < kWidth; ++at) {
      d_gain.data[at] += d_y[at] * x[at] * scale;
      d_scaled[at] = d_y[at] * gain.data[at];
    }
    // Making the whole row larger changes nothing, so that part of the slope is taken out.
    const float along = dot(d_scaled, x) * scale * scale / kWidth;
    for (int at = 0; at < kWidth; ++at) d_x[at] += (d_scaled[at] - x[at] * along) * scale;
  }
}

void rope(Grid heads, int length, float direction) {
  static const Turns turns;
  for (int token = 0; token < heads.rows; ++token) {
    const std::array cosine = turns.cosine.at(token % length);
    const std::array sine = turns.sine.at(token % length);
    for (int head = 0; head < kHeads; ++head) {
      float* numbers = &heads(token, head * kHeadSize);
      for (int pair = 0; pair < kPairs; ++pair) {
        const float x = numbers[pair];
        const float y = numbers[pair + kPairs];
        numbers[pair] = x * cosine[pair] - y * direction * sine[pair];
        numbers[pair + kPairs] = y * cosine[pair] + x * direction * sine[pair];
      }
    }
  }
}

void attend(const Attention& in, int length, Grid shares, Grid out) {
  for_each_head(shares, length, [&](const auto& own, Grid paid) {
    add_product(own(in.queries), own(in.keys).transposed(), paid);
    for (int token = 0; token < length; ++token) {
      const std::span<float> so_far = paid.row(token).first(token + 1);
      for (float& match : so_far) match *= kAttentionScale;
      softmax(so_far);
      std::ranges::fill(paid.row(token).subspan(token + 1), 0);  // No token sees a later one.
    }
    add_product(paid, own(in.values), own(out));
  });
}

void attend_back(const Attention& in, int length, Grid shares, Grid d_out, const Attention& d_in) {
  for_each_head(shares, length, [&](const auto& own, Grid paid) {
    add_product(paid.transposed(), own(d_out), own(d_in.values));
    std::array<float, std::size_t{kWindow} * kWindow> room{};
    const Grid d_paid{room.data(), length, length};
    add_product(own(d_out), own(in.values).transposed(), d_paid);
    for (int token = 0; token < length; ++token) {
      const std::span<float> share = paid.row(token);
      const std::span<float> slope = d_paid.row(token);
      const float mean = dot(share, slope);
      for (int at = 0; at < length; ++at) slope[at] = share[at] * (slope[at] - mean) * kAttentionScale;
    }
    add_product(d_paid, own(in.keys), own(d_in.queries));
    add_product(d_paid.transposed(), own(in.queries), own(d_in.keys));
  });
}

void swiglu(Grid gate, Grid up, Grid open, Grid out) {
  sigmoid(gate.all(), open.all());
  for (std::size_t at = 0; at < out.all().size(); ++at)
    out.data[at] = gate.data[at] * open.data[at] * up.data[at];
}

void swiglu_back(Grid gate, Grid up, Grid open, Grid d_out, Grid d_gate, Grid d_up) {
  for (std::size_t at = 0; at < d_out.all().size(); ++at) {
    const float slope = d_out.data[at] * open.data[at];
    d_up.data[at] += slope * gate.data[at];
    d_gate.data[at] += slope * up.data[at] * (1 + gate.data[at] * (1 - open.data[at]));
  }
}

}  // namespace seeit::training
