#pragma once

#include "model/matrix.h"
#include "model/thread_pool.h"

namespace seeit {

// Multiplies `count` inputs of matrix.columns numbers into as many outputs of matrix.rows numbers.
// An output depends on its own input alone, to the last bit.
void matmul(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool);

// Names the instruction set that the kernels run on here, such as "AVX2".
const char* kernel_target();

}  // namespace seeit
