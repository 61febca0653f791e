#include "model/kernels/pointwise.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/pointwise.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "support/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

// Gives x * sigmoid(z).
HWY_INLINE FloatVector times_sigmoid(FloatVector x, FloatVector z) {
  return hn::Div(x, hn::Add(all(1), hn::Exp(kWide, hn::Min(hn::Neg(z), all(80)))));
}

float inverse_deviation(const float* in, float mean, float epsilon, int size) {
  auto squares = all(0);
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto x = hn::Sub(part.load(in, mean), all(mean));
    squares = hn::MulAdd(x, x, squares);
  });
  return 1 / std::sqrt(hn::ReduceSum(kWide, squares) / static_cast<float>(size) + epsilon);
}

void rms_norm(const float* in, const float* gain, float epsilon, int size, float* out) {
  const auto scale = all(inverse_deviation(in, 0, epsilon, size));
  for_each_vector(size, [&](auto part) HWY_ATTR {
    part.store(hn::Mul(hn::Mul(part.load(in), scale), part.load(gain)), out);
  });
}

void layer_norm(const float* in, const float* gain, const float* bias, float epsilon, int size, float* out) {
  auto sum = all(0);
  for_each_vector(size, [&](auto part) HWY_ATTR { sum = hn::Add(sum, part.load(in)); });
  const float mean = hn::ReduceSum(kWide, sum) / static_cast<float>(size);
  const auto scale = all(inverse_deviation(in, mean, epsilon, size));
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto normed = hn::Mul(hn::Sub(part.load(in), all(mean)), scale);
    part.store(hn::MulAdd(normed, part.load(gain), part.load(bias)), out);
  });
}

void swiglu(const float* gate, const float* value, int size, float* out) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto x = part.load(gate);
    part.store(hn::Mul(times_sigmoid(x, x), part.load(value)), out);
  });
}

HWY_INLINE FloatVector gelu_of(FloatVector x) {
  // (1 + tanh(u)) / 2 is sigmoid(2u), with u = sqrt(2 / pi) * (x + 0.044715 x³).
  constexpr float kTwiceRoot = 1.5957691216F;
  const auto cubic = hn::MulAdd(hn::Mul(x, x), hn::Mul(x, all(0.044715F)), x);
  return times_sigmoid(x, hn::Mul(cubic, all(kTwiceRoot)));
}

void gelu(const float* in, int size, float* out) {
  for_each_vector(size, [&](auto part) HWY_ATTR { part.store(gelu_of(part.load(in)), out); });
}

void geglu(const float* gate, const float* value, int size, float* out) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    part.store(hn::Mul(gelu_of(part.load(gate)), part.load(value)), out);
  });
}

void sigmoid_gate(const float* gate, const float* value, int size, float* out) {
  for_each_vector(
      size, [&](auto part) HWY_ATTR { part.store(times_sigmoid(part.load(value), part.load(gate)), out); });
}

void soft_cap(float* numbers, float cap, std::size_t size) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    part.store(hn::Mul(hn::Tanh(kWide, hn::Mul(part.load(numbers), all(1 / cap))), all(cap)), numbers);
  });
}

void add_products_to(float* sum, const float* a, const float* b, int size) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    part.store(hn::MulAdd(part.load(a), part.load(b), part.load(sum)), sum);
  });
}

void multiply_by(float* numbers, const float* factors, int size) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    part.store(hn::Mul(part.load(numbers), part.load(factors)), numbers);
  });
}

void scale_by(float* numbers, float factor, int size) {
  for_each_vector(size,
                  [&](auto part) HWY_ATTR { part.store(hn::Mul(part.load(numbers), all(factor)), numbers); });
}

void rotate(float* head, const float* cosines, const float* sines, int pairs) {
  for_each_vector(pairs, [&](auto part) HWY_ATTR {
    const auto x = part.load(head);
    const auto y = part.load(head + pairs);
    part.store(hn::NegMulAdd(y, part.load(sines), hn::Mul(x, part.load(cosines))), head);
    part.store(hn::MulAdd(x, part.load(sines), hn::Mul(y, part.load(cosines))), head + pairs);
  });
}

void add_to(float* sum, const float* addend, int size) {
  for_each_vector(size,
                  [&](auto part) HWY_ATTR { part.store(hn::Add(part.load(sum), part.load(addend)), sum); });
}

float round_to_int16(const float* in, int size, std::int16_t* out) {
  auto largest = all(1e-30F);
  auto zero_if_finite = all(0);
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto x = part.load(in);
    largest = hn::Max(largest, hn::Abs(x));
    zero_if_finite = hn::Add(zero_if_finite, hn::Sub(x, x));
  });
  const float scale = hn::ReduceMax(kWide, largest) / 32767 + hn::ReduceSum(kWide, zero_if_finite);
  const auto per_step = all(1 / scale);
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto steps = hn::NearestInt(hn::Mul(part.load(in), per_step));
    part.store(hn::DemoteTo(hn::Rebind<std::int16_t, Wide>(), steps), out);
  });
  return scale;
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(rms_norm);
HWY_EXPORT(layer_norm);
HWY_EXPORT(swiglu);
HWY_EXPORT(gelu);
HWY_EXPORT(geglu);
HWY_EXPORT(sigmoid_gate);
HWY_EXPORT(soft_cap);
HWY_EXPORT(add_products_to);
HWY_EXPORT(multiply_by);
HWY_EXPORT(scale_by);
HWY_EXPORT(rotate);
HWY_EXPORT(add_to);
HWY_EXPORT(round_to_int16);

void rms_norm(const float* in, const float* gain, float epsilon, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(rms_norm)(in, gain, epsilon, size, out);
}

void layer_norm(const float* in, const float* gain, const float* bias, float epsilon, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(layer_norm)(in, gain, bias, epsilon, size, out);
}

void swiglu(const float* gate, const float* value, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(swiglu)(gate, value, size, out);
}

void gelu(const float* in, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(gelu)(in, size, out);
}

void geglu(const float* gate, const float* value, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(geglu)(gate, value, size, out);
}

void sigmoid_gate(const float* gate, const float* value, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(sigmoid_gate)(gate, value, size, out);
}

void soft_cap(float* numbers, float cap, std::size_t size) {
  HWY_DYNAMIC_DISPATCH(soft_cap)(numbers, cap, size);
}

void add_products_to(float* sum, const float* a, const float* b, int size) {
  HWY_DYNAMIC_DISPATCH(add_products_to)(sum, a, b, size);
}

void multiply_by(float* numbers, const float* factors, int size) {
  HWY_DYNAMIC_DISPATCH(multiply_by)(numbers, factors, size);
}

void scale_by(float* numbers, float factor, int size) {
  if (factor != 1) HWY_DYNAMIC_DISPATCH(scale_by)(numbers, factor, size);
}

void rotate(float* head, const float* cosines, const float* sines, int pairs) {
  HWY_DYNAMIC_DISPATCH(rotate)(head, cosines, sines, pairs);
}

void add_to(float* sum, const float* addend, int size) {
  HWY_DYNAMIC_DISPATCH(add_to)(sum, addend, size);
}

float round_to_int16(const float* in, int size, std::int16_t* out) {
  return HWY_DYNAMIC_DISPATCH(round_to_int16)(in, size, out);
}

}  // namespace seeit
#endif
