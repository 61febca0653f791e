#include "hub/gguf_on_hub.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <set>

#include "model/gguf/gguf_settings.h"
#include "model/gguf/header.h"
#include "support/machine.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit::hub {
namespace {

constexpr std::size_t kMaxNameBytes = 512;

// The hub's list decides where files are written, so a name must stay within the snapshot.
bool is_safe(const std::string& file) {
  const fs::path path(file);
  return file.size() < kMaxNameBytes && path.is_relative() && path == path.lexically_normal() &&
         !file.starts_with("..") && std::ranges::none_of(file, [](unsigned char c) { return c < ' '; });
}

// The tag is "Q4_K_M" for "Big-Q4_K_M-00001-of-00002.gguf", and the whole name where that shows no precision.
std::string tag_of(const std::string& file) {
  static const Regex tag(
      R"((?i)(?<![^-._/])(?:UD-)?(?:[IT]?Q\d\w*|B?FP?(?:16|32)|MXFP4\w*)(?=(?:-\d{5}-of-\d{5})?\.gguf$))");
  const std::string name = show_bytes(file);
  const std::vector<std::string_view> found = tag.matches(name);
  return found.empty() ? file : std::string(found[0]);
}

std::optional<std::string> choose(const std::vector<std::string>& files, const std::string& tag) {
  std::optional<std::string> chosen;
  for (const std::string& file : files) {
    if (file == tag) return file;
    const bool matches = boost::iequals(tag_of(file), tag) || boost::iequals(tag_of(file), "UD-" + tag);
    if (matches && (!chosen || file.size() < chosen->size())) chosen = file;
  }
  return chosen;
}

std::vector<std::string> whole_models_in(const fs::path& snapshot) {
  std::vector<std::string> files;
  std::error_code no_snapshot;
  for (const auto& entry : fs::recursive_directory_iterator(snapshot, no_snapshot)) {
    const std::string file = entry.path().lexically_relative(snapshot);
    const auto is_there = [&](const std::string& part) { return fs::exists(snapshot / part); };
    if (is_safe(file) && starts_a_gguf_model(file) && std::ranges::all_of(gguf_parts(file), is_there))
      files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

void require_room(const std::vector<std::string>& parts, Repository& repository, Client& client) {
  std::uint64_t bytes = 0;
  for (const std::string& part : parts)
    bytes += client.look_up(repository.id(), repository.wanted_revision(), part).size.value_or(0);
  if (const std::uint64_t free = available_memory(); bytes > free) {
    throw Error(
        "There is too little memory: {} takes {} and {} is free. Close other programs, or use a smaller "
        "model.",
        parts[0], format_bytes(bytes), format_bytes(free));
  }
}

}  // namespace

std::optional<GgufName> parse_gguf_name(const std::string& name) {
  const std::size_t colon = name.find(':');
  const std::string id = name.substr(0, colon);
  if (id.find('/') == std::string::npos || !is_hub_id(id)) return std::nullopt;
  if (colon != std::string::npos) return GgufName{id, name.substr(colon + 1)};
  return boost::iends_with(id, "-gguf") ? std::optional(GgufName{id, "Q4_K_M"}) : std::nullopt;
}

bool starts_a_gguf_model(const std::string& file) {
  return boost::iends_with(file, ".gguf") && !boost::icontains(file, "mmproj") &&
         !boost::icontains(file, "imatrix.") && gguf_parts(file)[0] == file;
}

std::vector<std::string> cached_gguf_tags(const Repository& repository) {
  std::set<std::string> tags;
  for (const fs::path& snapshot : repository.snapshots()) {
    const std::vector<std::string> files = whole_models_in(snapshot);
    for (const std::string& file : files)
      tags.insert(choose(files, tag_of(file)) == file ? tag_of(file) : file);
  }
  return {tags.begin(), tags.end()};
}

std::optional<fs::path> cached_gguf(const Repository& repository, const std::string& tag) {
  for (const fs::path& snapshot : repository.snapshots()) {
    if (const auto file = choose(whole_models_in(snapshot), tag)) return snapshot / *file;
  }
  return std::nullopt;
}

fs::path fetch_gguf(Repository& repository, Client& client, const std::string& tag, bool for_us) {
  const Json listing = client.describe(repository.id(), repository.wanted_revision());
  std::vector<std::string> files;
  std::set<std::string> tags;
  for (const Json& sibling : member(listing, "siblings")) {
    const auto file = field<std::string>(sibling, "rfilename", "");
    if (is_safe(file) && starts_a_gguf_model(file)) tags.insert(tag_of(files.emplace_back(file)));
  }
  if (files.empty())
    throw Error("{} has no GGUF files. Leave out the colon and what follows it.", repository.id());
  const auto file = choose(files, tag);
  if (!file)
    throw Error("{} has no {} file. After the colon, put one of {}.", repository.id(), excerpt(tag),
                fmt::join(tags, ", "));

  const std::vector<std::string> parts = gguf_parts(*file);
  if (for_us) {
    const Json& architecture = member(member(listing, "gguf"), "architecture");
    // Of a repository that also has a projector, the hub may describe that.
    if (architecture.is_string() && architecture != "clip")
      require_runnable_gguf({{"general.architecture", architecture}});
    require_room(parts, repository, client);
  }
  for (const std::string& part : parts) repository.fetch(part);
  return repository.folder() / *file;
}

}  // namespace seeit::hub
