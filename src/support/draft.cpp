#include "support/draft.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "support/error.h"

namespace seeit {
namespace {

constexpr std::string_view kDraftEnding = ".tmp";

// A signal handler may take no lock, so the drafts' paths are kept in atomic slots.
std::array<std::atomic<const char*>, 32> listed_drafts;

std::atomic<const char*>* list_draft(const char* path) {
  for (std::atomic<const char*>& slot : listed_drafts) {
    if (const char* empty = nullptr; slot.compare_exchange_strong(empty, path)) return &slot;
  }
  return nullptr;
}

void remove_drafts_and_end(int signal) {
  for (const std::atomic<const char*>& slot : listed_drafts) {
    if (const char* path = slot) ::unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

fs::path draft_path(const fs::path& path) {
  static std::atomic<int> drafts = 0;
  std::error_code failure;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), failure);
  if (failure) throw Error("Cannot make the folder {}: {}.", path.parent_path().string(), failure.message());
  return fmt::format("{}.{}-{}{}", path.string(), ::getpid(), ++drafts, kDraftEnding);
}

}  // namespace

Draft::Draft(fs::path path, std::initializer_list<std::string_view> parts)
    : path_(std::move(path)),
      file_(draft_path(path_), File::Mode::kAppend),
      listing_(list_draft(file_.path().c_str())) {
  try {
    file_.lock();  // The lock tells remove_abandoned() that the draft is in use.
    file_.clear();
    for (const std::string_view part : parts) file_.append(part);
  } catch (...) {
    discard();
    throw;
  }
}

Draft::~Draft() {
  discard();
}

void Draft::commit() {
  fs::rename(file_.path(), path_);
}

void Draft::discard() {
  std::error_code gone;
  fs::remove(file_.path(), gone);
  if (listing_ != nullptr) *listing_ = nullptr;
}

void Draft::remove_all_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, remove_drafts_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void Draft::remove_abandoned(const fs::path& folder) {
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    try {
      if (entry.path().extension() == kDraftEnding && File(entry.path()).try_lock())
        fs::remove(entry, failure);
    } catch (const Error&) {
      continue;  // Its writer has just finished with it.
    }
  }
}

}  // namespace seeit
