#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine_server.h"
#include "monitor/gpus.h"
#include "monitor/system.h"

namespace seeit {

// What one program, with all its processes, used between two samples.
struct ProgramUse {
  double cores = 0;  // How many cores the program kept busy.
  std::uint64_t bytes = 0;
};

struct MachineSample {
  std::int64_t time_ms = 0;
  std::vector<double> cores;  // Each core was busy for this share of the time.
  std::vector<GpuReading> gpus;
  Memory memory;
  std::optional<ProgramUse> seeit;
  std::optional<ProgramUse> engine;  // Set only for a served engine that runs on this machine.
};

struct EngineSample {
  std::int64_t time_ms = 0;
  std::vector<EngineReading> readings;  // Each total has been turned into its rise in a second.
};

struct WatchedEngine {
  std::string label;
  std::string host;
  std::optional<std::string> problem;  // Why the last reading failed.
};

struct Readings {
  std::int64_t now_ms = 0;
  std::string host;
  std::optional<WatchedEngine> engine;  // Set only for a served engine.
  std::vector<MachineSample> machine;
  std::vector<EngineSample> served;
};

}  // namespace seeit
