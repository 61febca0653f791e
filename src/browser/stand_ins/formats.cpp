// Stands in for zlib, libzip, yaml-cpp and Zstandard.
#include "book/imports/archive.h"
#include "book/imports/yaml_fields.h"
#include "browser/host.h"
#include "store/packing.h"

namespace seeit {
namespace {

std::optional<std::string> if_any(host::Strings reply) {
  return reply.empty() ? std::nullopt : std::optional(std::move(reply[0]));
}

}  // namespace

std::optional<std::string> inflate_up_to(std::string_view packed, std::size_t limit) {
  return if_any(host::ask("inflate_up_to", packed, std::to_string(limit)));
}

std::optional<std::uint64_t> Archive::open() {  // NOLINT(*-make-member-function-const)
  const std::optional<std::string> size = if_any(host::ask("archive_size", file_));
  return size ? std::optional(std::stoull(*size)) : std::nullopt;
}

std::optional<std::string> Archive::read_up_to(const std::string& name, std::size_t limit) const {
  try {
    return if_any(host::ask("archive_entry", file_, name, std::to_string(limit)));
  } catch (const Error& fault) {
    throw Error("{} in the archive is damaged: {}.", excerpt(name), fault.what());
  }
}

std::vector<std::pair<std::string, std::string>> yaml_fields(std::string_view text) {
  const host::Strings list = host::ask("yaml_fields", text);
  std::vector<std::pair<std::string, std::string>> fields;
  for (std::size_t at = 0; at < list.size(); at += 2) fields.emplace_back(list[at], list.at(at + 1));
  return fields;
}

// Deflate looks back too short a way to make use of an earlier prompt, so a shared start is counted instead.
std::string pack_text(std::string_view text, std::string_view earlier) {
  const std::size_t shared = std::ranges::mismatch(text, earlier).in1 - text.begin();
  return fmt::format("{} {}", shared, host::ask("deflate", text.substr(shared)).at(0));
}

std::string unpack_text(std::string_view bytes, std::string_view earlier) {
  const std::size_t space = bytes.find(' ');
  try {
    return std::string(earlier.substr(0, std::stoul(std::string(bytes.substr(0, space))))) +
           host::ask("inflate", bytes.substr(space + 1)).at(0);
  } catch (const std::exception&) {
    throw Error("A stored answer is damaged.");
  }
}

}  // namespace seeit
