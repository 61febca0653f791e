#include "model/layers/mlp.h"

#include "model/kernels/pointwise.h"

namespace seeit {

void run_mlp(const Mlp& mlp, Activation activation, Workspace& rows, int count, ThreadPool& pool) {
  const int width = mlp.down.matrices[0].columns;
  apply_linear(mlp.up, rows.normed, count, rows.wide, pool);
  rows.inner.reshape(count, width);
  pool.run(count, [&](int row) {
    if (activation == Activation::kGelu) return gelu(rows.wide[row], width, rows.inner[row]);
    const auto gated = activation == Activation::kSwiGlu ? swiglu : geglu;
    gated(rows.wide[row], rows.wide[row] + width, width, rows.inner[row]);
  });
  apply_linear(mlp.down, rows.inner, count, rows.update, pool);
}

}  // namespace seeit
