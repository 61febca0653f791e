#pragma once

#include <cstddef>
#include <cstdint>

namespace seeit {

// out = in / sqrt(mean(in²) + epsilon) * gain. `out` may be `in`.
void rms_norm(const float* in, const float* gain, float epsilon, int size, float* out);

// Subtracts the mean, does as rms_norm() does, and adds a bias.
void layer_norm(const float* in, const float* gain, const float* bias, float epsilon, int size, float* out);

// out = gate * sigmoid(gate) * value.
void swiglu(const float* gate, const float* value, int size, float* out);

// The tanh form of GELU, which GPT-2 uses.
void gelu(const float* in, int size, float* out);

// out = gelu(gate) * value.
void geglu(const float* gate, const float* value, int size, float* out);

// out = sigmoid(gate) * value.
void sigmoid_gate(const float* gate, const float* value, int size, float* out);

// Each number becomes cap * tanh(number / cap).
void soft_cap(float* numbers, float cap, std::size_t size);

// Turns each pair (head[i], head[i + pairs]) through the angle whose cosine and sine are given.
void rotate(float* head, const float* cosines, const float* sines, int pairs);

void add_to(float* sum, const float* addend, int size);
void add_products_to(float* sum, const float* a, const float* b, int size);
void multiply_by(float* numbers, const float* factors, int size);
// Most models have no such factors, so a factor of 1 costs nothing.
void scale_by(float* numbers, float factor, int size);

// Returns the scale for which in ≈ out * scale. It is NaN if any input is not finite.
float round_to_int16(const float* in, int size, std::int16_t* out);

}  // namespace seeit
