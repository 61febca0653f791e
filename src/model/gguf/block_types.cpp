#include "model/gguf/block_types.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "model/unsupported.h"

namespace seeit {
namespace {

using Bytes = const std::uint8_t*;
using enum BlockForm::Scales;

constexpr int kHalf = kBlockColumns / 2;
constexpr std::uint16_t kSignBit = 0x8000;
// The IQ4 types look each 4-bit code up here. The steps are finest near 0, where most weights are.
constexpr std::array<std::int8_t, 16> kUnevenSteps = {-127, -104, -83, -65, -49, -35, -22, -10,
                                                      1,    13,   25,  38,  53,  69,  89,  113};

std::uint16_t two_bytes(Bytes in) {
  return static_cast<std::uint16_t>(in[0] | in[1] << 8);
}

// Gives field number `index` of a byte whose fields have `width` bits, counting from the low end.
int field_of(std::uint8_t byte, int index, int width) {
  return byte >> (index * width) & ((1 << width) - 1);
}

// In 16 bytes, the low halves are the first 16 codes and the high halves the rest.
int nibble(Bytes in, int column) {
  return field_of(in[column % kHalf], column / kHalf, 4);
}

template <class Code>
void set_codes(CodedBlock& block, const Code& code) {
  for (int column = 0; column < kBlockColumns; ++column)
    block.codes[column] = static_cast<std::int8_t>(code(column));
}

// Q4_0, Q4_1, Q5_0 and Q5_1 hold a scale, perhaps a minimum, perhaps each code's fifth bit, and then nibbles.
template <int Bits, bool HasMinimum>
void decode_plain(Bytes in, CodedBlock* out) {
  *out = {.scale = two_bytes(in)};
  if (HasMinimum) out->offset = two_bytes(in + 2) ^ kSignBit;
  const Bytes fifths = in + (HasMinimum ? 4 : 2);
  const Bytes nibbles = fifths + (Bits == 5 ? 4 : 0);
  set_codes(*out, [&](int column) {
    const int fifth = Bits == 5 ? field_of(fifths[column / 8], column % 8, 1) : 0;
    return nibble(nibbles, column) + 16 * fifth - (HasMinimum ? 0 : 1 << (Bits - 1));
  });
}

void decode_q8_0(Bytes in, CodedBlock* out) {
  *out = {.scale = two_bytes(in)};
  std::memcpy(out->codes.data(), in + 2, kBlockColumns);
}

void decode_iq4_nl(Bytes in, CodedBlock* out) {
  *out = {.scale = two_bytes(in)};
  set_codes(*out, [&](int column) { return kUnevenSteps[nibble(in + 2, column)]; });
}

// IQ4_XS holds a scale, the top 2 bits of 8 steps, their low 4 bits, and then 4-bit codes.
void decode_iq4_xs(Bytes in, CodedBlock* out) {
  for (int b = 0; b < kNestedBlocks; ++b) {
    out[b] = {.scale = two_bytes(in)};
    out[b].scale_steps[0] = static_cast<std::int8_t>(field_of(in[4 + b / 2], b % 2, 4) +
                                                     16 * field_of(in[2 + b / 4], b % 4, 2) - 32);
    set_codes(out[b], [&](int column) { return kUnevenSteps[nibble(in + 8 + b * kHalf, column)]; });
  }
}

// In the K types, each stretch of 32 bytes serves several blocks: a column's byte has a field for each of
// them.
int shared_field(Bytes in, int block, int column, int width) {
  const int per_byte = 8 / width;
  return field_of(in[block / per_byte * kBlockColumns + column], block % per_byte, width);
}

// Q2_K holds 16 bytes that each have a scale's step and an offset's, then 2-bit codes, a scale and an offset.
void decode_q2_k(Bytes in, CodedBlock* out) {
  for (int b = 0; b < kNestedBlocks; ++b) {
    out[b] = {.scale = two_bytes(in + 80), .offset = two_bytes(in + 82)};
    for (int group = 0; group < 2; ++group) {
      out[b].scale_steps[group] = static_cast<std::int8_t>(field_of(in[2 * b + group], 0, 4));
      out[b].offset_steps[group] = static_cast<std::int8_t>(field_of(in[2 * b + group], 1, 4));
    }
    set_codes(out[b], [&](int column) { return shared_field(in + 16, b, column, 2); });
  }
}

// Q3_K holds each code's third bit, its low 2 bits, the low 4 bits of 16 steps, their top 2 bits, and a
// scale.
void decode_q3_k(Bytes in, CodedBlock* out) {
  for (int b = 0; b < kNestedBlocks; ++b) {
    out[b] = {.scale = two_bytes(in + 108)};
    for (int group = 0; group < 2; ++group) {
      const int n = 2 * b + group;
      out[b].scale_steps[group] = static_cast<std::int8_t>(field_of(in[96 + n % 8], n / 8, 4) +
                                                           16 * field_of(in[104 + n % 4], n / 4, 2) - 32);
    }
    set_codes(out[b], [&](int column) {
      return shared_field(in + 32, b, column, 2) + 4 * shared_field(in, b, column, 1) - 4;
    });
  }
}

// Twelve bytes hold 16 steps of 6 bits. Those of the last four blocks have their top 2 bits in the bytes of
// the first four. `which` is 0 for the scale, and 1 for the offset.
std::int8_t six_bit_step(Bytes in, int block, int which) {
  const std::uint8_t early = in[4 * which + block % 4];
  return static_cast<std::int8_t>(block < 4 ? early & 63
                                            : field_of(in[4 + block], which, 4) + 16 * (early >> 6));
}

// Q4_K and Q5_K hold a scale, an offset, their steps, perhaps each code's fifth bit, and its low 4 bits.
template <int Bits>
void decode_q4_k(Bytes in, CodedBlock* out) {
  const Bytes fifths = in + 16;
  const Bytes nibbles = fifths + (Bits == 5 ? kBlockColumns : 0);
  for (int b = 0; b < kNestedBlocks; ++b) {
    out[b] = {.scale = two_bytes(in), .offset = two_bytes(in + 2)};
    out[b].scale_steps[0] = six_bit_step(in + 4, b, 0);
    out[b].offset_steps[0] = six_bit_step(in + 4, b, 1);
    set_codes(out[b], [&](int column) {
      return shared_field(nibbles, b, column, 4) + (Bits == 5 ? 16 * shared_field(fifths, b, column, 1) : 0);
    });
  }
}

// Q6_K holds each code's low 4 bits, its top 2 bits, 16 steps and a scale. Blocks 0 and 2 share their low
// bytes.
void decode_q6_k(Bytes in, CodedBlock* out) {
  for (int b = 0; b < kNestedBlocks; ++b) {
    out[b] = {.scale = two_bytes(in + 208)};
    std::memcpy(out[b].scale_steps.data(), in + 192 + 2 * b, 2);
    const Bytes low = in + (b / 4 * 2 + b % 2) * kBlockColumns;
    set_codes(out[b], [&](int column) {
      return field_of(low[column], b % 4 / 2, 4) + 16 * shared_field(in + 128, b, column, 2) - 32;
    });
  }
}

constexpr NumberFormat kBlocks = NumberFormat::kBlocks;
constexpr std::array kTypes = {
    BlockType{0, "F32", 1, 4, NumberFormat::kF32},
    BlockType{1, "F16", 1, 2, NumberFormat::kF16},
    BlockType{30, "BF16", 1, 2, NumberFormat::kBF16},
    BlockType{2, "Q4_0", 32, 18, kBlocks, {4, kF16}, decode_plain<4, false>},
    BlockType{3, "Q4_1", 32, 20, kBlocks, {4, kF16, true}, decode_plain<4, true>},
    BlockType{6, "Q5_0", 32, 22, kBlocks, {5, kF16}, decode_plain<5, false>},
    BlockType{7, "Q5_1", 32, 24, kBlocks, {5, kF16, true}, decode_plain<5, true>},
    BlockType{8, "Q8_0", 32, 34, kBlocks, {8, kF16}, decode_q8_0},
    BlockType{10, "Q2_K", 256, 84, kBlocks, {4, kNested, true, 2}, decode_q2_k, true},
    BlockType{11, "Q3_K", 256, 110, kBlocks, {4, kNested, false, 2}, decode_q3_k, true},
    BlockType{12, "Q4_K", 256, 144, kBlocks, {4, kNested, true}, decode_q4_k<4>},
    BlockType{13, "Q5_K", 256, 176, kBlocks, {5, kNested, true}, decode_q4_k<5>},
    BlockType{14, "Q6_K", 256, 210, kBlocks, {6, kNested, false, 2}, decode_q6_k},
    BlockType{20, "IQ4_NL", 32, 18, kBlocks, {8, kF16}, decode_iq4_nl, true},
    BlockType{23, "IQ4_XS", 256, 136, kBlocks, {8, kNested}, decode_iq4_xs, true},
};

}  // namespace

const BlockType& block_type(std::uint32_t id, std::string_view tensor) {
  for (const BlockType& type : kTypes) {
    if (type.id == id) return type;
  }
  static const std::map<std::uint32_t, std::string_view> others = {
      {16, "IQ2_XXS"}, {17, "IQ2_XS"}, {18, "IQ3_XXS"}, {19, "IQ1_S"}, {21, "IQ3_S"},
      {22, "IQ2_S"},   {29, "IQ1_M"},  {34, "TQ1_0"},   {35, "TQ2_0"}, {39, "MXFP4"}};
  throw Unsupported(
      "{} has the block type {}, which the built-in engine does not read. It reads a Q4_K_M file of the same "
      "model.",
      tensor, others.contains(id) ? std::string(others.at(id)) : fmt::format("number {}", id));
}

std::string_view mix_name(std::int64_t file_type) {
  static const std::map<std::int64_t, std::string_view> names = {
      {0, "F32"},     {1, "F16"},     {2, "Q4_0"},    {3, "Q4_1"},    {7, "Q8_0"},
      {8, "Q5_0"},    {9, "Q5_1"},    {10, "Q2_K"},   {11, "Q3_K_S"}, {12, "Q3_K_M"},
      {13, "Q3_K_L"}, {14, "Q4_K_S"}, {15, "Q4_K_M"}, {16, "Q5_K_S"}, {17, "Q5_K_M"},
      {18, "Q6_K"},   {21, "Q2_K_S"}, {25, "IQ4_NL"}, {30, "IQ4_XS"}, {32, "BF16"}};
  return names.contains(file_type) ? names.at(file_type) : "";
}

}  // namespace seeit
