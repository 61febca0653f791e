// Stands in for the files that are built into the program, and for a container's limits: here they are the
// tab's.
#include <map>

#ifdef __wasm__
#include <malloc.h>
#endif

#include "browser/host.h"
#include "support/container.h"
#include "support/embedded.h"

namespace seeit {

std::optional<std::string_view> embedded_file(std::string_view name) {
  static std::map<std::string, std::string, std::less<>> fetched;
  if (const auto known = fetched.find(name); known != fetched.end()) return known->second;
  host::Strings file = host::ask("embedded_file", name);
  if (file.empty()) return std::nullopt;
  return fetched.emplace(name, std::move(file[0])).first->second;
}

ContainerLimits container_limits(const std::filesystem::path& /*root*/) {
  const host::Strings limits = host::ask("limits");
  const std::uint64_t most = std::stoull(limits.at(1));
#ifdef __wasm__
  const std::uint64_t in_use = mallinfo().uordblks;
#else
  const std::uint64_t in_use = 0;  // Natively this file is only checked, and never run.
#endif
  return {.cores = std::stoi(limits.at(0)), .free_bytes = most - std::min(most, in_use)};
}

}  // namespace seeit
