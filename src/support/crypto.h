#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace seeit {

std::string to_hex(std::span<const unsigned char> bytes);
std::string sha1_hex(std::string_view bytes);
std::string sha256_hex(std::string_view bytes);

// The bytes come from the operating system, so they are fit for secrets.
std::string random_hex(std::size_t bytes);

std::string to_base64(std::string_view bytes);
// Line breaks and missing padding do no harm. Gives nothing for any other flaw.
std::optional<std::string> from_base64(std::string text);

}  // namespace seeit
