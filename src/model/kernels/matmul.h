#pragma once

#include "model/matrix.h"
#include "model/thread_pool.h"

namespace seeit {

// Multiplies `count` inputs of matrix.columns numbers into as many outputs of matrix.rows numbers.
// An output depends on its own input alone, to the last bit.
// The matrices of a stack have the same columns, and act as one that has all their rows.
void matmul(std::span<const Matrix> stack, const float* inputs, int count, float* outputs, ThreadPool& pool);

inline void matmul(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  matmul({&matrix, 1}, inputs, count, outputs, pool);
}

// Names the instruction set that the kernels run on here, such as "AVX2".
const char* kernel_target();

}  // namespace seeit
