#pragma once

#include <memory>
#include <optional>

#include "engine/engine.h"
#include "engine/model_files.h"
#include "model/weights.h"
#include "support/progress.h"

namespace seeit {

struct EngineOptions {
  std::optional<Precision> precision;    // By default safetensors get 8 bits, and a GGUF file keeps its own.
  int threads = 0;                       // 0 means one for each available core.
  std::optional<std::size_t> kv_budget;  // It is in bytes, and by default half of the free memory.
  std::optional<int> context;            // It may shrink the model's own.
  MainLoop* loop = nullptr;  // With a loop, it runs there, and starts only the threads that are asked for.
};

// Our own forward pass, on the CPU.
std::unique_ptr<Engine> load_builtin_engine(const ModelFiles& files, const EngineOptions& options,
                                            const Progress& progress);

// The same for a job on a main loop, which must give way while it loads.
Task<std::unique_ptr<Engine>> load_builtin_engine_in_steps(const ModelFiles& files,
                                                           const EngineOptions& options,
                                                           const Progress& progress);

// Throws if the file was rounded by its maker, and so could not be given the precision that was asked for.
void require_precision(const Engine& engine, std::optional<Precision> precision);

}  // namespace seeit
