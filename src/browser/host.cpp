#include "browser/host.h"

#include <cstdint>
#include <cstring>

#include "support/error.h"

extern "C" {
// The first gives the size of the result, and the second copies it.
std::size_t seeit_host_call(const char* joined, std::size_t size);
void seeit_host_result(char* into);
}

namespace seeit::host {

std::string join(std::span<const std::string_view> strings) {
  std::string joined;
  for (const std::string_view string : strings) {
    const auto size = static_cast<std::uint32_t>(string.size());
    joined.append(reinterpret_cast<const char*>(&size), sizeof size).append(string);
  }
  return joined;
}

std::vector<std::string_view> split(std::string_view joined) {
  std::vector<std::string_view> strings;
  for (std::uint32_t size = 0; !joined.empty(); joined.remove_prefix(sizeof size + size)) {
    std::memcpy(&size, std::to_address(joined.begin()), sizeof size);
    strings.push_back(joined.substr(sizeof size, size));
  }
  return strings;
}

// The result's first string is empty, or says what went wrong.
Strings call(std::string_view name, std::span<const std::string_view> arguments) {
  const std::string request = join({&name, 1}) + join(arguments);
  std::string joined(seeit_host_call(request.data(), request.size()), '\0');
  seeit_host_result(joined.data());
  const std::vector<std::string_view> result = split(joined);
  if (!result.at(0).empty()) throw Error("{}", result[0]);
  return {result.begin() + 1, result.end()};
}

}  // namespace seeit::host
