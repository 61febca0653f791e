#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace seeit {

struct GpuReading {
  std::string name;
  std::optional<double> busy;  // From 0 to 1. A card that is split with MIG does not report it.
  std::optional<std::uint64_t> bytes;
  std::optional<std::uint64_t> total_bytes;
};

// Reads NVIDIA's cards through NVML, which is loaded at run time so that the program also starts without it.
class Gpus {
 public:
  Gpus();
  ~Gpus();

  std::vector<GpuReading> read() const;

 private:
  template <class... Arguments>
  bool call(const char* name, Arguments... arguments) const;

  std::unique_ptr<void, int (*)(void*)> library_;
  std::vector<void*> devices_;
};

}  // namespace seeit
