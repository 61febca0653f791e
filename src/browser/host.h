#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The worker that runs this module is its host. Both ways, a call takes and gives a list of byte strings.
namespace seeit::host {

using Strings = std::vector<std::string>;

// Calls one of the functions in web/site/worker/services.ts, and throws what that throws as an Error.
Strings call(std::string_view name, std::span<const std::string_view> arguments);

template <class... Arguments>
Strings ask(std::string_view name, const Arguments&... arguments) {
  return call(name, std::vector<std::string_view>{arguments...});
}

// On the way across, each string stands behind its length, in four bytes.
std::string join(std::span<const std::string_view> strings);
std::vector<std::string_view> split(std::string_view joined);

}  // namespace seeit::host
