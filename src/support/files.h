#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace seeit {

namespace fs = std::filesystem;

// An open file. Every failure throws an Error that names the file and the system's reason.
class File {
 public:
  enum class Mode : std::uint8_t { kRead, kAppend };

  explicit File(fs::path path, Mode mode = Mode::kRead);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  const fs::path& path() const { return path_; }
  std::uint64_t size() const;
  void read_at(std::uint64_t offset, std::span<std::byte> out) const;
  std::string read_all(std::size_t limit) const;
  // The whole file, mapped read-only for as long as the pointer lives.
  std::shared_ptr<const std::byte> map() const;

  void append(std::span<const std::byte> bytes);
  void append(std::string_view text) { append(std::as_bytes(std::span(text))); }
  void clear();
  // Takes an advisory lock, held until the file closes. False if another process has it.
  bool try_lock();
  void lock();
  // Locks one byte, which may lie past the file's end. Only other processes are kept out.
  bool try_lock_byte(int offset);
  void unlock_byte(int offset);

 private:
  bool set_byte_lock(int offset, short type);
  [[noreturn]] void fail(std::string_view action) const;

  fs::path path_;
  int descriptor_;
};

// Zeroed memory that is mapped as a file would be, in huge pages where the system has them.
std::shared_ptr<std::byte> allocate_pages(std::size_t bytes);

constexpr std::size_t kMaxTextFileBytes = std::size_t{256} << 20;

std::string_view without_byte_order_mark(std::string_view text);

// A text file without its byte-order mark. The path "-" is standard input.
std::string read_text_file(const fs::path& path);

// Replaces `path` in one step, so that a reader never sees half of it.
void write_file(const fs::path& path, std::initializer_list<std::string_view> parts);

// Takes a file or a folder away from the machine's other users, if it is there and is ours to change.
void make_private(const fs::path& path);

}  // namespace seeit
