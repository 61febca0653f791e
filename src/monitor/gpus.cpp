#include "monitor/gpus.h"

#include <dlfcn.h>

#include <array>

namespace seeit {
namespace {

// The structs below are laid out as in nvml.h.
struct Utilization {
  unsigned gpu = 0;
  unsigned memory = 0;
};
// The second version leaves out what the driver keeps for itself, as nvidia-smi does.
struct MemoryInfo {
  unsigned version = sizeof(MemoryInfo) | 2U << 24;
  unsigned long long total = 0;
  unsigned long long reserved = 0;
  unsigned long long free = 0;
  unsigned long long used = 0;
};

}  // namespace

template <class... Arguments>
bool Gpus::call(const char* name, Arguments... arguments) const {
  const auto function =
      reinterpret_cast<int (*)(Arguments...)>(library_ ? dlsym(library_.get(), name) : nullptr);
  return function != nullptr && function(arguments...) == 0;
}

Gpus::Gpus() : library_(dlopen("libnvidia-ml.so.1", RTLD_NOW), dlclose) {
  unsigned count = 0;
  if (!call("nvmlInit_v2") || !call("nvmlDeviceGetCount_v2", &count)) return;
  for (unsigned index = 0; index < count; ++index) {
    if (void* device = nullptr; call("nvmlDeviceGetHandleByIndex_v2", index, &device))
      devices_.push_back(device);
  }
}

Gpus::~Gpus() {
  call("nvmlShutdown");
}

std::vector<GpuReading> Gpus::read() const {
  std::vector<GpuReading> readings;
  for (void* device : devices_) {
    GpuReading& reading = readings.emplace_back();
    std::array<char, 96> name{};
    if (call("nvmlDeviceGetName", device, name.data(), unsigned{name.size()})) reading.name = name.data();
    if (Utilization use; call("nvmlDeviceGetUtilizationRates", device, &use)) reading.busy = use.gpu / 100.0;
    if (MemoryInfo memory; call("nvmlDeviceGetMemoryInfo_v2", device, &memory)) {
      reading.bytes = memory.used;
      reading.total_bytes = memory.total;
    }
  }
  return readings;
}

}  // namespace seeit
