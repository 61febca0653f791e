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

std::string pack_text(std::string_view text) {
  return host::ask("deflate", text).at(0);
}

std::string unpack_text(std::string_view bytes) {
  try {
    return host::ask("inflate", bytes).at(0);
  } catch (const Error&) {
    throw Error("A stored answer is damaged.");
  }
}

std::string pack_after(std::string_view text, std::string_view earlier) {
  return host::ask("pack_after", text, earlier).at(0);
}

std::string unpack_after(std::string_view bytes, std::string_view earlier) {
  try {
    return host::ask("unpack_after", bytes, earlier).at(0);
  } catch (const Error& fault) {
    throw Error("An answer cannot be unpacked ({}). The file may be damaged.", fault.what());
  }
}

}  // namespace seeit
