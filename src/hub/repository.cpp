#include "hub/repository.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <thread>

#include "support/machine.h"
#include "system/crypto.h"

namespace seeit::hub {
namespace {

constexpr int kFruitlessAttempts = 3;
constexpr std::chrono::milliseconds kRetryWait{500};

std::string cache_name(std::string id) {
  if (const std::size_t slash = id.find('/'); slash != std::string::npos) id.replace(slash, 1, "--");
  return "models--" + id;
}

std::string commit_in(const fs::path& ref) {
  return read_text_file(ref).substr(0, 40);
}

bool has_hash(const File& file, const std::string& hash) {
  const bool git_blob = hash.size() == 40;
  Digest digest(git_blob ? "SHA1" : "SHA256");
  if (git_blob) digest.add(fmt::format("blob {}{}", file.size(), '\0'));
  std::string chunk;
  for (std::uint64_t at = 0; at < file.size(); at += chunk.size()) {
    chunk.resize(std::min<std::uint64_t>(file.size() - at, 1 << 20));
    file.read_at(at, std::as_writable_bytes(std::span(chunk)));
    digest.add(chunk);
  }
  return digest.hex() == hash;
}

}  // namespace

bool is_hub_id(std::string_view name) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.' || c == '/';
  };
  return !name.empty() && std::ranges::all_of(name, allowed) && std::ranges::count(name, '/') <= 1 &&
         std::isalnum(static_cast<unsigned char>(name.front())) != 0 && !name.ends_with('/') &&
         name.find("..") == std::string_view::npos;
}

Repository::Repository(std::string id, Client& client, const Progress& progress)
    : id_(std::move(id)), client_(client), progress_(progress), root_(client.cache() / cache_name(id_)) {
  if (fs::exists(root_ / "refs/main")) commit_ = commit_in(root_ / "refs/main");
}

std::vector<fs::path> Repository::snapshots() const {
  std::error_code no_snapshots;
  std::vector<fs::path> all(fs::directory_iterator(root_ / "snapshots", no_snapshots), {});
  std::ranges::sort(all, {}, [&](const fs::path& path) { return std::pair(path != folder(), path); });
  return all;
}

void Repository::stay_with(const std::function<bool(const fs::path&)>& is_whole) {
  if (commit_.empty() || is_whole(folder())) return;
  // A snapshot that a ref names is another branch or tag. One that main has left has none.
  std::set<std::string> named;
  for (const auto& ref : fs::recursive_directory_iterator(root_ / "refs")) {
    if (ref.is_regular_file()) named.insert(commit_in(ref));
  }
  std::optional<fs::directory_entry> newest;
  std::error_code no_snapshots;
  for (const auto& snapshot : fs::directory_iterator(root_ / "snapshots", no_snapshots)) {
    if (named.contains(snapshot.path().filename()) || !is_whole(snapshot)) continue;
    if (!newest || snapshot.last_write_time() > newest->last_write_time()) newest = snapshot;
  }
  if (newest) commit_ = newest->path().filename();
}

bool Repository::try_fetch(const std::string& name) {
  if (is_cached(name)) return true;
  if (!commit_.empty() && fs::exists(absence_marker(name))) return false;

  const RemoteFile remote = client_.look_up(id_, wanted_revision(), name);
  if (commit_.empty()) {
    if (remote.commit.empty()) {
      throw Unavailable(fmt::format("The hub has no model {} with a {}.", id_, name),
                        "Check the id, or the folder's path if you meant one.");
    }
    commit_ = remote.commit;
    write_file(root_ / "refs/main", {commit_});
  }
  if (remote.hash.empty()) {
    // Other programs trust the marker for good, and a 404 that names no commit may be a proxy's.
    if (!remote.commit.empty()) write_file(absence_marker(name), {});
    return false;
  }

  const fs::path blob = root_ / "blobs" / remote.hash;
  const fs::path locks = client_.cache() / ".locks" / root_.filename();
  const fs::path link = folder() / name;
  for (const fs::path& needed : {blob.parent_path(), link.parent_path(), locks})
    fs::create_directories(needed);
  File lock(locks / (remote.hash + ".lock"), File::Mode::kAppend);
  if (!lock.try_lock()) {
    progress_.notice(fmt::format("Another program is downloading {}. Waiting for it.", name));
    lock.lock();
  }
  if (!fs::exists(blob)) download(remote, name, blob);
  fs::remove(link);
  fs::create_symlink(blob.lexically_relative(link.parent_path()), link);
  return true;
}

void Repository::fetch(const std::string& name) {
  if (!try_fetch(name)) throw Error("{} has no {}, which the built-in engine needs.", id_, name);
}

void Repository::fetch_if_reachable(const std::string& name) {
  try {
    try_fetch(name);
  } catch (const RateLimited&) {
    throw;
  } catch (const Unavailable&) {
    progress_.notice(
        fmt::format("Going on without {}: it is not in the cache, and the hub cannot be asked.", name));
  }
}

void Repository::download(const RemoteFile& remote, const std::string& name, const fs::path& blob) {
  File partial(blob.string() + ".incomplete", File::Mode::kAppend);
  const std::uint64_t total = remote.size.value_or(0);
  if (const std::uint64_t free = fs::space(root_).available; total > partial.size() + free) {
    throw Error("{} needs {} and {} has {} free. Make room, or set HF_HOME to another disk.", name,
                format_bytes(total - partial.size()), client_.cache().string(), format_bytes(free));
  }

  const std::string what = fmt::format("{} of {}", name, id_);
  const auto report = [&] { progress_.report(Progress::Step::kDownloading, what, partial.size(), total); };
  std::uint64_t furthest = partial.size();
  for (int fruitless = 0; !remote.size || partial.size() < total;) {
    const auto interruption = client_.download(remote, partial, report);
    if (!interruption) break;
    fruitless = partial.size() > furthest ? 0 : fruitless + 1;
    furthest = std::max(furthest, partial.size());
    if (fruitless == kFruitlessAttempts) {
      throw Error("The download of {} broke off at {} ({}). Try again: it goes on from there.", what,
                  format_bytes(partial.size()), *interruption);
    }
    std::this_thread::sleep_for(kRetryWait * fruitless);
  }
  report();
  if (!has_hash(partial, remote.hash)) {
    fs::remove(partial.path());
    throw Error("{} arrived damaged: its checksum is wrong. Try again to download it afresh.", what);
  }
  fs::rename(partial.path(), blob);
}

}  // namespace seeit::hub
