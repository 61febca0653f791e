// Each kernel against a plain loop in double, on every Highway target that this machine runs.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "model/kernels/attention.h"
#include "model/kernels/matmul.h"
#include "model/kernels/pointwise.h"
#include "model/kernels/read_memory.h"
#include "sampling/vector_math.h"

namespace seeit {
namespace {

constexpr std::array kSizes = {1, 7, 16, 33, 100, 576};

class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    ASSERT_STREQ(kernel_target(), hwy::TargetName(GetParam()));
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::vector<float> noise(std::size_t count, float spread = 1) {
    std::normal_distribution<float> normal(0, spread);
    std::vector<float> values(count);
    for (float& value : values) value = normal(random_);
    return values;
  }

  std::mt19937 random_{3};
};

constexpr int kRows = 293;

// Also checks that an input gives the same bits alone as among others.
void expect_products(const Matrix& matrix, std::span<const float> weights, std::span<const float> inputs,
                     double tolerance) {
  ThreadPool pool(2);
  const int columns = matrix.columns;
  const int most = static_cast<int>(inputs.size()) / columns;
  std::vector<float> alone(most * kRows);
  for (int input = 0; input < most; ++input)
    matmul(matrix, &inputs[input * columns], 1, &alone[input * kRows], pool);
  for (int i = 0; i < most * kRows; ++i) {
    double sum = 0;
    for (int c = 0; c < columns; ++c)
      sum += double{weights[i % kRows * columns + c]} * inputs[i / kRows * columns + c];
    ASSERT_NEAR(alone[i], sum, tolerance * std::sqrt(columns)) << columns << " columns";
  }
  for (int count = 2; count <= most; ++count) {
    std::vector<float> outputs(count * kRows);
    matmul(matrix, inputs.data(), count, outputs.data(), pool);
    ASSERT_TRUE(std::ranges::equal(outputs, std::span(alone).first(outputs.size()))) << count << " inputs";
  }
}

TEST_P(Kernels, MatmulMatchesAPlainLoop) {
  for (const auto format :
       {NumberFormat::kF32, NumberFormat::kF16, NumberFormat::kBF16, NumberFormat::kBlocks}) {
    for (const int columns : kSizes) {
      // Whole numbers up to 127 times a power of two, with a 127 in each block, are exact in every format.
      std::vector<float> weights(kRows * columns);
      for (int i = 0; i < kRows * columns; ++i) {
        const int steps = i % columns % kBlockColumns == 0 ? 127 : static_cast<int>(random_() % 255) - 127;
        weights[i] =
            std::ldexp(static_cast<float>(steps), -7 - (i / columns + i % columns / kBlockColumns) % 3);
      }
      Matrix matrix{.format = format, .rows = kRows, .columns = columns};
      std::vector<std::byte> packed(matrix.bytes());
      pack_rows(matrix, weights, packed.data());
      matrix.data = packed.data();
      expect_products(matrix, weights, noise(27 * columns), matrix.is_rounded() ? 2e-4 : 1e-5);
    }
  }
}

TEST_P(Kernels, EveryBlockFormMatchesAPlainLoop) {
  constexpr int kColumns = 512;
  const auto between = [&](int least, int most) {
    return static_cast<std::int8_t>(std::uniform_int_distribution(least, most)(random_));
  };
  for (const BlockForm form : kBlockForms) {
    const int lowest = form.offsets ? 0 : -(1 << (form.bits - 1));
    std::vector<CodedBlock> blocks(kRows * kColumns / kBlockColumns);
    std::vector<float> weights;
    for (int index = 0; CodedBlock& block : blocks) {
      // The scale and the offset are powers of two, whose bits are easy to write.
      const int power = -form.bits - (form.nested() ? 6 + index++ / kNestedBlocks % 3 : index++ % 3);
      const auto bits_of = [&](int exponent) {
        return form.scales == BlockForm::Scales::kBF16 ? (127 + exponent) << 7 : 1 << (24 + exponent);
      };
      const auto half = [&](int exponent) {
        return form.scales != BlockForm::Scales::kBF16 && exponent >= -14 ? (15 + exponent) << 10
                                                                          : bits_of(exponent);
      };
      block.scale = half(power);
      block.offset = form.offsets ? half(power + 3) : 0;
      for (int group = 0; form.nested() && group < form.groups; ++group) {
        block.scale_steps[group] = between(-64, 63);
        block.offset_steps[group] = between(0, 63);
      }
      for (int column = 0; column < kBlockColumns; ++column) {
        const int group = column * form.groups / kBlockColumns;
        block.codes[column] = between(lowest, lowest + (1 << form.bits) - 1);
        const int steps = block.scale_steps[group] * block.codes[column] -
                          (form.offsets ? 8 * block.offset_steps[group] : 0);
        weights.push_back(std::ldexp(static_cast<float>(steps), power));
      }
    }
    Matrix matrix{.format = NumberFormat::kBlocks, .form = form, .rows = kRows, .columns = kColumns};
    std::vector<std::byte> packed(matrix.bytes());
    pack_rows(matrix, blocks, packed.data());
    matrix.data = packed.data();
    expect_products(matrix, weights, noise(14 * kColumns), 2e-4);
  }
}

TEST_P(Kernels, AttentionMatchesAPlainLoop) {
  constexpr int kTokens = 53;
  for (const auto& [layout, window] : std::vector<std::pair<KvLayout, int>>{{{6}, kNoWindow},
                                                                            {{16}, 1},
                                                                            {{20}, 17},
                                                                            {{128}, kNoWindow},
                                                                            {{20, true}, 16},
                                                                            {{128, true}, kNoWindow}}) {
    const int size = layout.head_size;
    const auto keys = noise(kTokens * size);
    const auto values = noise(kTokens * size);
    const auto vectors = noise(kTokens * size, 3);
    std::vector<std::vector<std::byte>> pages(divide_up(kTokens, kPageTokens),
                                              std::vector<std::byte>(layout.block_bytes()));
    std::vector<KvBlock> blocks;
    blocks.reserve(pages.size());
    for (auto& page : pages) blocks.emplace_back(page.data(), layout);
    std::vector<float> outputs(kTokens * size);
    std::vector<Query> queries;
    for (int t = 0; t < kTokens; ++t) {
      blocks[t / kPageTokens].store(t % kPageTokens, &keys[t * size], &values[t * size]);
      queries.push_back({&vectors[t * size], t + 1, &outputs[t * size]});
    }
    attend(queries, blocks, window);

    for (const Query& query : queries) {
      std::vector<double> expected(size);
      double total = 0;
      for (int t = std::max(0, query.length - window); t < query.length; ++t) {
        const double weight = std::exp(
            std::inner_product(query.vector, query.vector + size, &keys[t * size], 0.0) / std::sqrt(size));
        total += weight;
        for (int i = 0; i < size; ++i) expected[i] += weight * values[t * size + i];
      }
      for (int i = 0; i < size; ++i)
        ASSERT_NEAR(query.output[i], expected[i] / total, layout.floats ? 2e-5 : 5e-4) << size;
    }
  }
}

TEST_P(Kernels, NormsMatchPlainLoops) {
  for (const int size : kSizes) {
    const auto in = noise(size, 5);
    const auto gain = noise(size);
    const auto bias = noise(size);
    std::vector<float> rms(size);
    std::vector<float> layer(size);
    rms_norm(in.data(), gain.data(), 0.01F, size, rms.data());
    layer_norm(in.data(), gain.data(), bias.data(), 0.01F, size, layer.data());
    const double mean = std::accumulate(in.begin(), in.end(), 0.0) / size;
    const double square = std::inner_product(in.begin(), in.end(), in.begin(), 0.0) / size;
    for (int i = 0; i < size; ++i) {
      ASSERT_NEAR(rms[i], in[i] / std::sqrt(square + 0.01) * gain[i], 1e-5);
      ASSERT_NEAR(layer[i], (in[i] - mean) / std::sqrt(square - mean * mean + 0.01) * gain[i] + bias[i],
                  1e-5);
    }
  }
}

TEST_P(Kernels, ActivationsMatchPlainLoops) {
  for (const int size : kSizes) {
    auto in = noise(size, 4);
    in.front() = 300;
    in.back() = -300;
    const auto other = noise(size);
    std::vector<float> gated(size);
    std::vector<float> smooth(size);
    std::vector<float> sum = other;
    swiglu(in.data(), other.data(), size, gated.data());
    gelu(in.data(), size, smooth.data());
    std::vector<float> smooth_gated(size);
    geglu(in.data(), other.data(), size, smooth_gated.data());
    add_to(sum.data(), in.data(), size);
    for (int i = 0; i < size; ++i) {
      const double x = in[i];
      const double tolerance = 1e-6 * (1 + std::abs(x));
      ASSERT_NEAR(gated[i], x / (1 + std::exp(-x)) * other[i], tolerance);
      ASSERT_NEAR(smooth[i],
                  x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x))),
                  tolerance);
      ASSERT_EQ(smooth_gated[i], smooth[i] * other[i]);
      ASSERT_EQ(sum[i], in[i] + other[i]);
    }
  }
}

TEST_P(Kernels, RotationMatchesAPlainLoop) {
  for (const int pairs : kSizes) {
    const auto before = noise(2 * pairs);
    const auto cosines = noise(pairs);
    const auto sines = noise(pairs);
    auto after = before;
    rotate(after.data(), cosines.data(), sines.data(), pairs);
    for (int i = 0; i < pairs; ++i) {
      ASSERT_NEAR(after[i], before[i] * cosines[i] - before[pairs + i] * sines[i], 1e-5);
      ASSERT_NEAR(after[pairs + i], before[i] * sines[i] + before[pairs + i] * cosines[i], 1e-5);
    }
  }
}

TEST_P(Kernels, RoundingIsWithinHalfAStepAndNeverHidesANaN) {
  for (const int size : kSizes) {
    auto in = noise(size, 1000);
    std::vector<std::int16_t> out(size);
    const double scale = round_to_int16(in.data(), size, out.data());
    ASSERT_NEAR(scale * 32767, std::max(std::ranges::max(in), -std::ranges::min(in)), 1e-3);
    for (int i = 0; i < size; ++i) ASSERT_NEAR(out[i] * scale, in[i], 0.51 * scale);
    in[size / 2] = NAN;
    ASSERT_TRUE(std::isnan(round_to_int16(in.data(), size, out.data())));
  }
}

TEST_P(Kernels, ReadingMemoryReadsEveryWord) {
  for (const int size : kSizes) {
    std::vector<std::uint64_t> words(size);
    std::iota(words.begin(), words.end(), 1);
    ASSERT_EQ(read_memory(std::as_bytes(std::span(words))), std::uint64_t(size) * (size + 1) / 2);
  }
}

TEST_P(Kernels, VocabularyPassesMatchPlainLoops) {
  for (const int size : {1, 7, 33, 151'936}) {
    auto scores = noise(size, 3);
    for (float& score : scores) score = std::round(score * 8) / 8 - 100;  // With many ties.
    const float best = std::ranges::max(scores);
    ASSERT_EQ(extremes(scores).highest, best);
    ASSERT_EQ(extremes(scores).lowest, std::ranges::min(scores));
    ASSERT_TRUE(extremes(scores).finite);
    for (const float odd : {NAN, INFINITY, -INFINITY}) {
      auto spoilt = scores;
      spoilt[size / 2] = odd;
      ASSERT_FALSE(extremes(spoilt).finite);
    }

    const ExponentialSums sums = exponentiate(scores, best);
    ExponentialSums expected;
    std::vector<int> high;
    for (int i = 0; i < size; ++i) {
      const double weight = std::exp(double{scores[i]} - best);
      ASSERT_NEAR(exponentiate({&scores[i], 1}, best).weights, weight, 3e-7 * weight);
      expected.weights += weight;
      expected.weighted_exponents += weight * (scores[i] - best);
      if (scores[i] >= -101) high.push_back(i);
    }
    ASSERT_NEAR(sums.weights, expected.weights, 3e-7 * expected.weights);
    ASSERT_NEAR(sums.weighted_exponents, expected.weighted_exponents,
                1e-30 - 3e-7 * expected.weighted_exponents);
    ASSERT_EQ(indexes_at_least(scores, -101), high);

    std::vector<int> ranked = high;
    rank(scores, ranked);
    std::ranges::stable_sort(high, std::greater{}, [&](int i) { return scores[i]; });
    ASSERT_EQ(ranked, high);
  }
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace seeit
