#pragma once

#include <array>
#include <cstdint>
#include <span>

// Rounded weights come in blocks of 32, whether we rounded them or a GGUF file did:
//
//   weight = scale * code - offset
//
// The code is a small whole number. The forms differ only in its width, and in how the other two are kept.
namespace seeit {

constexpr int kBlockColumns = 32;
constexpr int kNestedBlocks = 8;

struct BlockForm {
  // A nested scale is a float16 that eight blocks share, times a whole number of the block's own.
  enum class Scales : std::uint8_t { kBF16, kF16, kNested };

  int bits = 8;
  Scales scales = Scales::kBF16;
  bool offsets = false;  // With offsets, codes start at 0. Without, half of them are negative.
  int groups = 1;        // With 2, each half of a block has its own scale and offset.

  constexpr bool nested() const { return scales == Scales::kNested; }
  bool operator==(const BlockForm&) const = default;
};

constexpr BlockForm kInt8Form;
constexpr BlockForm kInt4Form{.bits = 4, .offsets = true};

// The kernel is compiled for each of these.
constexpr std::array kBlockForms = {
    kInt8Form,
    kInt4Form,
    BlockForm{8, BlockForm::Scales::kF16},
    BlockForm{5, BlockForm::Scales::kF16},
    BlockForm{4, BlockForm::Scales::kF16},
    BlockForm{5, BlockForm::Scales::kF16, true},
    BlockForm{4, BlockForm::Scales::kF16, true},
    BlockForm{8, BlockForm::Scales::kNested},
    BlockForm{5, BlockForm::Scales::kNested, true},
    BlockForm{4, BlockForm::Scales::kNested, true},
    BlockForm{6, BlockForm::Scales::kNested, false, 2},
    BlockForm{4, BlockForm::Scales::kNested, false, 2},
    BlockForm{4, BlockForm::Scales::kNested, true, 2},
};

// One row's block on its way from a file into a packed matrix. Here each code has a whole byte.
struct CodedBlock {
  std::array<std::int8_t, kBlockColumns> codes{};
  std::uint16_t scale = 0;  // The scale and the offset are the bits of 16-bit floats.
  std::uint16_t offset = 0;
  std::array<std::int8_t, 2> scale_steps{1, 1};  // A nested form multiplies by these, one for each group.
  std::array<std::int8_t, 2> offset_steps{1, 1};

  bool is_finite(BlockForm form) const;
  void unpack(BlockForm form, std::span<float> weights) const;
};

// Rounds up to 32 weights into kInt8Form or kInt4Form.
CodedBlock round_block(BlockForm form, std::span<const float> weights);

}  // namespace seeit
