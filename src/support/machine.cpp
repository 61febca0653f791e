#include "support/machine.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "support/container.h"

#ifdef __linux__
#include <sched.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif

namespace seeit {
namespace {

// What programs could be given without swapping, if the system says.
std::optional<std::uint64_t> memory_to_spare() {
#ifdef __APPLE__
  static const mach_port_t host = mach_host_self();
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
  vm_size_t page_bytes = 0;
  if (host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
          KERN_SUCCESS ||
      host_page_size(host, &page_bytes) != KERN_SUCCESS)
    return std::nullopt;
  // Pages that mirror a file can be dropped. Those read ahead are counted both as such and as free.
  return (std::uint64_t{pages.free_count} - pages.speculative_count + pages.external_page_count +
          pages.purgeable_count) *
         page_bytes;
#else
  const auto kilobytes = read_system_number("/proc/meminfo", "MemAvailable:");
  return kilobytes ? std::optional(*kilobytes * 1024) : std::nullopt;
#endif
}

}  // namespace

std::optional<std::uint64_t> read_system_number(const std::filesystem::path& path, std::string_view label) {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) {
  }
  std::uint64_t number = 0;
  if (file >> number) return number;
  return std::nullopt;
}

int available_cores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  cores = std::min(cores, container_limits().cores.value_or(cores));
  return std::max(cores, 1);
}

std::uint64_t available_memory() {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page;
  const auto cap = [&](std::uint64_t limit, std::uint64_t used) {
    bytes = std::min(bytes, limit - std::min(limit, used));
  };
  if (const auto spare = memory_to_spare()) cap(*spare, 0);
  if (const auto free = container_limits().free_bytes) cap(*free, 0);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    cap(limit.rlim_cur, read_system_number("/proc/self/statm").value_or(0) * page);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    cap(limit.rlim_cur, read_system_number("/proc/self/status", "VmData:").value_or(0) * 1024);
  }
  return bytes;
}

void use_one_heap() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

std::string format_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.0f} MB", size / 1e6);
  return fmt::format("{:.0f} kB", std::ceil(size / 1e3));
}

}  // namespace seeit
