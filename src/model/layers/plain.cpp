#include "model/layers/plain.h"

#include <cmath>
#include <numeric>

#include "model/kernels/matmul.h"
#include "model/layers/batch.h"

namespace seeit::plain {
namespace {

Vector times(const Linear& linear, const Vector& input) {
  Vector output(linear.outputs());
  ThreadPool this_thread(1);
  matmul(linear.matrices, input.data(), 1, output.data(), this_thread);
  return output;
}

Text times(const Linear& linear, Text text) {
  for (Vector& token : text) token = times(linear, token);
  return text;
}

Vector slice(const Vector& numbers, int first, int size) {
  return {numbers.begin() + first, numbers.begin() + first + size};
}

float dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

float silu(float x) {
  return x * sigmoid(x);
}

Vector softmax(Vector scores) {
  const float highest = std::ranges::max(scores);
  for (float& score : scores) score = std::exp(score - highest);
  const float sum = std::reduce(scores.begin(), scores.end());
  for (float& score : scores) score /= sum;
  return scores;
}

Vector turned(Vector head, const Rope& rope, int position) {
  const std::size_t pairs = rope.frequencies.size();
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const float angle = static_cast<float>(position) * rope.frequencies[pair];
    const float x = head[pair];
    const float y = head[pair + pairs];
    head[pair] = x * std::cos(angle) - y * std::sin(angle);
    head[pair + pairs] = x * std::sin(angle) + y * std::cos(angle);
  }
  return head;
}

Vector convolved(const Text& inputs, int now, const Mixer& mixer, const MixerShape& shape) {
  Vector sum(shape.channels());
  for (int back = 0; back < shape.taps && back <= now; ++back) {
    for (int i = 0; i < shape.channels(); ++i)
      sum[i] += mixer.taps[(shape.taps - 1 - back) * shape.channels() + i] * inputs[now - back][i];
  }
  return sum;
}

}  // namespace

Vector normed(const Norm& norm, Vector numbers) {
  normalize(norm, numbers.data(), numbers.data());
  return numbers;
}

Text attention(const Text& text, const Mixer& mixer, const MixerShape& shape, const Rope& rope) {
  const Text inputs = times(mixer.inputs, text);  // Queries, keys, values.
  const int size = shape.head_size;
  Text heads(text.size(), Vector(shape.width()));
  for (int now = 0; now < std::ssize(text); ++now) {
    for (int head = 0; head < shape.heads; ++head) {
      const int key_at = shape.width() + head / (shape.heads / shape.kv_heads) * size;
      const Vector query = turned(normed(mixer.query_norm, slice(inputs[now], head * size, size)), rope, now);
      Vector matches;
      for (int then = 0; then <= now; ++then) {
        const Vector key = turned(normed(mixer.key_norm, slice(inputs[then], key_at, size)), rope, then);
        matches.push_back(dot(query, key) / std::sqrt(static_cast<float>(size)));
      }
      const Vector shares = softmax(matches);
      for (int then = 0; then <= now; ++then) {
        for (int i = 0; i < size; ++i)
          heads[now][head * size + i] += shares[then] * inputs[then][key_at + shape.kv_width() + i];
      }
    }
  }
  return heads;
}

Text convolution(const Text& text, const Mixer& mixer, const MixerShape& shape) {
  Text inputs = times(mixer.inputs, text);  // The first gate, the second gate, the values.
  const int width = shape.width();
  Text outputs;
  for (int now = 0; now < std::ssize(text); ++now) {
    for (int i = 0; i < width; ++i) inputs[now][i] *= inputs[now][2 * width + i];
    outputs.push_back(convolved(inputs, now, mixer, shape));
    for (int i = 0; i < width; ++i) outputs[now][i] *= inputs[now][width + i];
  }
  return outputs;
}

Text delta_net(const Text& text, const Mixer& mixer, const MixerShape& shape) {
  const Text inputs = times(mixer.inputs, text);  // Queries, keys, values, gates, strengths, decays.
  const int size = shape.head_size;
  Text heads(text.size());
  for (int head = 0; head < shape.heads; ++head) {
    const int key_at = head / (shape.heads / shape.kv_heads) * shape.key_size;
    Text memory(size, Vector(shape.key_size));  // Its product with a key is the value that it recalls.
    for (int now = 0; now < std::ssize(text); ++now) {
      Vector mixed = convolved(inputs, now, mixer, shape);
      std::ranges::transform(mixed, mixed.begin(), silu);
      const Vector query = normed(mixer.query_norm, slice(mixed, key_at, shape.key_size));
      const Vector key = normed(mixer.key_norm, slice(mixed, shape.kv_width() + key_at, shape.key_size));
      const Vector value = slice(mixed, 2 * shape.kv_width() + head * size, size);
      const Vector gate = slice(inputs[now], shape.channels() + head * size, size);
      const Vector rates = slice(inputs[now], shape.channels() + shape.width(), 2 * shape.heads);
      const float decay =
          std::pow(sigmoid(-rates[shape.heads + head] - mixer.decay_bias[head]), mixer.decay_rates[head]);

      Vector output;
      for (int i = 0; i < size; ++i) {
        for (float& number : memory[i]) number *= decay;
        const float correction = sigmoid(rates[head]) * (value[i] - dot(memory[i], key));
        for (int j = 0; j < shape.key_size; ++j) memory[i][j] += correction * key[j];
        output.push_back(dot(memory[i], query));
      }
      output = normed(mixer.head_norm, output);
      for (int i = 0; i < size; ++i) heads[now].push_back(output[i] * silu(gate[i]));
    }
  }
  return heads;
}

Vector mlp(const Vector& token, const Mlp& weights) {
  const Vector wide = times(weights.up, token);  // Gates, values.
  Vector bent(wide.size() / 2);
  for (std::size_t i = 0; i < bent.size(); ++i) bent[i] = silu(wide[i]) * wide[bent.size() + i];
  return times(weights.down, bent);
}

Vector experts(const Vector& token, const Experts& weights, int chosen) {
  Vector scores = times(weights.router, token);
  Vector sorted = scores;
  std::ranges::sort(sorted, std::greater{});
  std::ranges::replace_if(scores, [&](float score) { return score < sorted[chosen - 1]; }, -INFINITY);
  const Vector shares = softmax(scores);
  Vector sum(token.size());
  for (std::size_t expert = 0; expert < shares.size(); ++expert) {
    if (shares[expert] == 0) continue;
    const Vector output = mlp(token, weights.all[expert]);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += shares[expert] * output[i];
  }
  return sum;
}

}  // namespace seeit::plain
