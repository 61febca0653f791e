#pragma once

#include <memory>

#include "engine/engine.h"
#include "engine/served/address.h"
#include "support/progress.h"

namespace seeit {

// vLLM, llama-server, KoboldCpp, Ollama or any OpenAI-compatible server, behind the same seam as the built-in
// engine.
std::unique_ptr<Engine> connect_served_engine(const EngineAddress& address, const Progress& progress);

}  // namespace seeit
