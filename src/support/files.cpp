#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "support/draft.h"
#include "support/error.h"
#include "support/mapped_files.h"

namespace seeit {
namespace {

int open_descriptor(const fs::path& path, File::Mode mode) {
  if (path == "-") return ::dup(STDIN_FILENO);
  const int flags = mode == File::Mode::kRead ? O_RDONLY : O_RDWR | O_CREAT | O_APPEND;
  return ::open(path.c_str(), flags | O_CLOEXEC, 0644);
}

std::shared_ptr<std::byte> map_pages(std::size_t length, int protection, int flags, int descriptor) {
  void* address = ::mmap(nullptr, length, protection, flags, descriptor, 0);
  if (address == MAP_FAILED && errno == ENOMEM) throw std::bad_alloc();
  if (address == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  ::madvise(address, length, MADV_HUGEPAGE);
#endif
  return {static_cast<std::byte*>(address), [length](std::byte* pages) { ::munmap(pages, length); }};
}

}  // namespace

std::shared_ptr<std::byte> allocate_pages(std::size_t bytes) {
  auto pages = map_pages(bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1);
  if (!pages) throw std::bad_alloc();
  return pages;
}

File::File(fs::path path, Mode mode) : path_(std::move(path)), descriptor_(open_descriptor(path_, mode)) {
  if (descriptor_ < 0) fail("open");
}

File::~File() {
  ::close(descriptor_);
}

void File::fail(std::string_view action) const {
  const std::string reason = std::generic_category().message(errno);
  throw Error("Cannot {} {}: {}.", action, path_.string(), reason);
}

std::uint64_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

void File::read_at(std::uint64_t offset, std::span<std::byte> out) const {
  while (!out.empty()) {
    const ssize_t got = ::pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
    if (got < 0) fail("read");
    if (got == 0) throw Error("{} ends too early. Download or copy it again.", path_.string());
    out = out.subspan(static_cast<std::size_t>(got));
    offset += static_cast<std::uint64_t>(got);
  }
}

std::string File::read_all(std::size_t limit) const {
  std::string content;
  std::array<char, 1 << 16> buffer{};
  while (const ssize_t got = ::read(descriptor_, buffer.data(), buffer.size())) {
    if (got < 0) fail("read");
    if (size() > limit || content.size() + got > limit) {
      throw Error("{} is larger than the limit of {} MiB.", path_.string(), limit >> 20);
    }
    content.append(buffer.data(), static_cast<std::size_t>(got));
  }
  return content;
}

std::shared_ptr<const std::byte> File::map() const {
  const std::size_t length = size();
#ifdef __wasm__
  const auto pages = allocate_pages(length);
  read_at(0, {pages.get(), length});
#else
  const auto pages = map_pages(length, PROT_READ, MAP_SHARED, descriptor_);
  if (!pages) fail("map");
#endif
  const auto owner = std::make_shared<std::pair<std::shared_ptr<std::byte>, std::shared_ptr<void>>>(
      pages, name_mapping({pages.get(), length}, path_));
  return {owner, pages.get()};
}

void File::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail("write");
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void File::clear() {
  if (::ftruncate(descriptor_, 0) != 0) fail("write");
}

bool File::try_lock() {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock");
  return false;
}

bool File::set_byte_lock(int offset, short type) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = offset;
  range.l_len = 1;
  if (::fcntl(descriptor_, F_SETLK, &range) == 0) return true;
  if (errno != EAGAIN && errno != EACCES) fail("lock");
  return false;
}

bool File::try_lock_byte(int offset) {
  return set_byte_lock(offset, F_WRLCK);
}

void File::unlock_byte(int offset) {
  set_byte_lock(offset, F_UNLCK);
}

void File::lock() {
  if (::flock(descriptor_, LOCK_EX) != 0) fail("lock");
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string read_text_file(const fs::path& path) {
  std::string text = File(path).read_all(kMaxTextFileBytes);
  text.erase(0, text.size() - without_byte_order_mark(text).size());
  return text;
}

void write_file(const fs::path& path, std::initializer_list<std::string_view> parts) {
  Draft(path, parts).commit();
}

void make_private(const fs::path& path) {
  std::error_code not_ours;
  constexpr fs::perms kOthers = fs::perms::group_all | fs::perms::others_all;
  const fs::file_status status = fs::status(path, not_ours);
  // The sticky bit marks a folder that is everyone's, such as /tmp.
  if (!not_ours && (status.permissions() & fs::perms::sticky_bit) == fs::perms::none &&
      (status.permissions() & kOthers) != fs::perms::none)
    fs::permissions(path, kOthers, fs::perm_options::remove, not_ours);
}

}  // namespace seeit
