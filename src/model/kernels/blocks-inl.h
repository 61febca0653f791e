// Multiplies rounded weights by rounded inputs. It is compiled once for each Highway target.
//
// A few inputs read the packed blocks as they are. More share a copy that is spread out to 16 bits, so that
// the unpacking is done once. Both add up the same whole numbers and then take the same steps in floats.
#if defined(SEEIT_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SEEIT_BLOCKS_INL_H
#undef SEEIT_BLOCKS_INL_H
#else
#define SEEIT_BLOCKS_INL_H
#endif

#include <cstring>

#include "model/kernels/panel-inl.h"
#include "model/kernels/rounded_inputs.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {

using Int32s = hn::RebindToSigned<Floats>;
using Int16s = hn::Repartition<std::int16_t, Floats>;
using Codes = hn::Vec<Int16s>;  // Two columns of codes, with one row in each lane.
using Totals = hn::Vec<Int32s>;
using Sums = hn::Vec<Floats>;
constexpr Int32s kInt32s;
constexpr Int16s kInt16s;
constexpr int kPairs = kBlockColumns / 2;

// Several inputs go through a strip of panels together. Where a vector is a whole panel wide, two panels
// halve the loading of inputs.
constexpr int kStripPanels = kVectors == 1 ? 2 : 1;
constexpr int kStripVectors = kStripPanels * kVectors;
constexpr int kStripTile = kMaxTile / kStripPanels;

// Reads one block of a packed run. `v` says which of the panel's vectors.
template <BlockForm Form>
struct PackedBlock {
  static constexpr RunLayout kLayout{Form};
  const std::byte* run;
  int block;

  HWY_INLINE Codes codes(int pair, int v) const {
    const std::byte* start = run + kLayout.codes_at(block);
    if constexpr (Form.bits == 8) {
      const auto* bytes = reinterpret_cast<const std::int8_t*>(start) + 2 * (pair * kPanelRows + v * kLanes);
      return hn::PromoteTo(kInt16s, hn::LoadU(hn::Rebind<std::int8_t, Int16s>(), bytes));
    } else {
      const hn::RebindToUnsigned<Int16s> words;
      const int shift = pair * Form.bits % 16;
      const auto* word = reinterpret_cast<const std::uint16_t*>(start) +
                         2 * (pair * Form.bits / 16 * kPanelRows + v * kLanes);
      auto code = hn::ShiftRightSame(hn::LoadU(words, word), shift);
      if (shift + Form.bits > 16)
        code = hn::Or(code, hn::ShiftLeftSame(hn::LoadU(words, word + 2 * kPanelRows), 16 - shift));
      if (shift + Form.bits != 16) code = hn::And(code, hn::Set(words, (1 << Form.bits) - 1));
      return hn::BitCast(kInt16s, code);
    }
  }

  // `which` is 0 for the scale, and 1 for the offset.
  HWY_INLINE Sums factor(int which, int group, int v) const {
    using Half = std::conditional_t<Form.scales == BlockForm::Scales::kBF16, hwy::bfloat16_t, hwy::float16_t>;
    const Sums shared =
        load_as_floats(reinterpret_cast<const Half*>(run + kLayout.factor_at(which)) + v * kLanes);
    if constexpr (!Form.nested()) return shared;
    const auto* steps = reinterpret_cast<const std::int8_t*>(run + kLayout.steps_at(block, group, which));
    return hn::Mul(shared, load_as_floats(steps + v * kLanes));
  }
};

// Holds one block of a strip, ready to be multiplied.
struct alignas(64) SpreadBlock {
  std::int16_t pairs[kPairs][kStripVectors][2 * kLanes];
  float factors[2][2][kStripVectors][kLanes];

  HWY_INLINE Codes codes(int pair, int v) const { return hn::Load(kInt16s, pairs[pair][v]); }
  HWY_INLINE Sums factor(int which, int group, int v) const {
    return hn::Load(kFloats, factors[which][group][v]);
  }

  template <BlockForm Form>
  HWY_INLINE void take(const PackedBlock<Form>& packed, int panel) {
    const Codes raised = hn::Set(kInt16s, packed.kLayout.raised_by());
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) {
      const int place = panel * kVectors + v;
      // All are read before any is written, or each word would be read again after every write.
      Codes all[kPairs];
      SEEIT_UNROLL for (int pair = 0; pair < kPairs; ++pair) all[pair] =
          hn::Sub(packed.codes(pair, v), raised);
      SEEIT_UNROLL for (int pair = 0; pair < kPairs; ++pair)
          hn::Store(all[pair], kInt16s, pairs[pair][place]);
      SEEIT_UNROLL for (int group = 0; group < Form.groups; ++group) {
        SEEIT_UNROLL for (int which = 0; which < packed.kLayout.factors(); ++which)
            hn::Store(packed.factor(which, group, v), kFloats, factors[which][group][place]);
      }
    }
  }
};

// total += codes[0] * inputs[0] + codes[1] * inputs[1], in each row.
HWY_INLINE void add_products(Codes codes, Codes inputs, Totals& total) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  // Written by hand, because the compiler would split the instruction into two that take twice as long.
  asm("vpdpwssd %2, %1, %0" : "+v"(total.raw) : "v"(codes.raw), "v"(inputs.raw));
#else
  total = hn::Add(total, hn::WidenMulPairwiseAdd(kInt32s, codes, inputs));
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
  // Left to itself, the compiler puts off the additions until the products spill to memory, at half the
  // speed.
  asm volatile("" : "+v"(total.raw));
#endif
#endif
}

// sums[t][row] += inputs[t] . block[row], for `Tile` inputs. `Raised` is how much too high each code is.
template <int Groups, bool Offsets, int Raised, int Tile, int Vectors, class Block>
HWY_INLINE void multiply_block(const Block& block, const InputBlock* inputs, Sums (&sums)[Tile][Vectors]) {
  SEEIT_UNROLL for (int group = 0; group < Groups; ++group) {
    const int part = Groups == 1 ? 2 : group;
    Totals totals[Tile][Vectors];
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      SEEIT_UNROLL for (int v = 0; v < Vectors; ++v) totals[t][v] =
          hn::Set(kInt32s, -Raised * inputs[t].sums[part]);
    }
    SEEIT_UNROLL for (int step = 0; step < kPairs / Groups; ++step) {
      const int pair = group * kPairs / Groups + step;
      Codes codes[Vectors];
      SEEIT_UNROLL for (int v = 0; v < Vectors; ++v) codes[v] = block.codes(pair, v);
      SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
        std::int32_t two_inputs = 0;
        std::memcpy(&two_inputs, &inputs[t].numbers[2 * pair], sizeof two_inputs);
        const Codes input = hn::BitCast(kInt16s, hn::Set(kInt32s, two_inputs));
        SEEIT_UNROLL for (int v = 0; v < Vectors; ++v) add_products(codes[v], input, totals[t][v]);
      }
    }
    SEEIT_UNROLL for (int v = 0; v < Vectors; ++v) {
      const Sums scales = block.factor(0, group, v);
      SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
        sums[t][v] = hn::MulAdd(hn::ConvertTo(kFloats, totals[t][v]), scales, sums[t][v]);
        if constexpr (Offsets)
          sums[t][v] = hn::NegMulAdd(block.factor(1, group, v), hn::Set(kFloats, inputs[t].float_sums[part]),
                                     sums[t][v]);
      }
    }
  }
}

}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
