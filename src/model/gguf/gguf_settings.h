#pragma once

#include "model/checkpoint.h"
#include "model/gguf/header.h"

namespace seeit {

// Refuses by name a file that is no language model, or one that our forward pass does not run.
void require_runnable_gguf(const Json& metadata);

// Writes a GGUF file's settings as config.json would have them. RoPE's factors are settings too, so this
// takes them out of `tensors`.
Json config_from_gguf(const Json& metadata, Tensors& tensors);

// Tells whether Ollama's converter wrote the file in a way that llama.cpp refuses or misreads.
bool is_in_ollamas_dialect(const GgufHeader& header);

// Tells whether the converter has reordered the rows of the queries and keys.
bool interleaves_rope_pairs(const Json& metadata);

// Reads the context size of any model, also of one that the forward pass cannot run.
std::optional<int> gguf_context(const Json& metadata);

}  // namespace seeit
