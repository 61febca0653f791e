#include "monitor/monitor_json.h"

#include <array>

namespace seeit {
namespace {

constexpr std::array kUnits = {"count", "rate", "share", "bytes"};

Json use_json(const std::optional<ProgramUse>& use) {
  return use ? Json{{"cores", use->cores}, {"bytes", use->bytes}} : Json();
}

Json sample_json(const MachineSample& sample) {
  Json gpus = Json::array();
  for (const GpuReading& gpu : sample.gpus) {
    gpus.push_back({{"name", gpu.name},
                    {"busy", or_null(gpu.busy)},
                    {"bytes", or_null(gpu.bytes)},
                    {"total_bytes", or_null(gpu.total_bytes)}});
  }
  return {{"time_ms", sample.time_ms},
          {"cores", sample.cores},
          {"gpus", std::move(gpus)},
          {"memory", {{"bytes", sample.memory.used}, {"total_bytes", sample.memory.total}}},
          {"seeit", use_json(sample.seeit)},
          {"engine", use_json(sample.engine)}};
}

Json sample_json(const EngineSample& sample) {
  Json readings = Json::array();
  for (const EngineReading& reading : sample.readings)
    readings.push_back(
        {{"name", reading.name}, {"unit", name_in(kUnits, reading.kind)}, {"value", reading.value}});
  return {{"time_ms", sample.time_ms}, {"readings", std::move(readings)}};
}

template <class Sample>
Json samples_json(const std::vector<Sample>& samples) {
  Json list = Json::array();
  for (const Sample& sample : samples) list.push_back(sample_json(sample));
  return list;
}

Json engine_json(const WatchedEngine& engine) {
  Json json = {{"label", engine.label}, {"host", engine.host}};
  if (engine.problem) json["problem"] = *engine.problem;
  return json;
}

}  // namespace

Json to_json(const Readings& readings) {
  return {{"now_ms", readings.now_ms},
          {"host", readings.host},
          {"engine", readings.engine ? engine_json(*readings.engine) : Json()},
          {"machine", samples_json(readings.machine)},
          {"served", samples_json(readings.served)}};
}

}  // namespace seeit
