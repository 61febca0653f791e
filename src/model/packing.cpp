#include "model/packing.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "support/crypto.h"
#include "support/draft.h"
#include "support/error.h"
#include "support/machine.h"

namespace seeit {
namespace {

// A cached file's trailer depends on this. Change it whenever the layout or the rounding changes.
constexpr std::string_view kPackingVersion = "2";
constexpr int kRowsPerTask = 16 * kPanelRows;
constexpr int kTasksAtOnce = 16;  // For each thread. In between, a job can be stopped.
// People have many GGUF files, and trying each must not double what they take on the disk.
constexpr std::uint64_t kMostBytesOfOthers = 16'000'000'000;

// Calls read(part, first row in it, rows, rows before them) for each part that holds some of these rows.
template <class Read>
void for_each_part(const MatrixSource& source, std::size_t first, std::size_t count, const Read& read) {
  std::size_t done = 0;
  for (const SharedTensor& part : source.parts) {
    const std::size_t rows = part->size() / source.matrix->columns;
    const std::size_t skipped = std::min(first, rows);
    const std::size_t taken = std::min(count - done, rows - skipped);
    if (taken > 0) read(*part, skipped, taken, done);
    done += taken;
    first -= skipped;
  }
}

std::vector<CodedBlock> read_coded_rows(const MatrixSource& source, std::size_t first, std::size_t count) {
  const std::size_t blocks = source.matrix->blocks();
  std::vector<CodedBlock> coded(count * blocks);
  for_each_part(source, first, count,
                [&](const Tensor& part, std::size_t row, std::size_t rows, std::size_t done) {
                  part.read_blocks(row * blocks, std::span(coded).subspan(done * blocks, rows * blocks));
                });
  return coded;
}

std::vector<float> read_rows(const MatrixSource& source, std::size_t first, std::size_t count) {
  const std::size_t columns = source.matrix->columns;
  std::vector<float> rows(count * columns);
  if (source.transposed) {
    std::vector<float> column(count);
    for (std::size_t c = 0; c < columns; ++c) {
      source.parts[0]->read(c * source.matrix->rows + first, column);
      for (std::size_t r = 0; r < count; ++r) rows[r * columns + c] = column[r];
    }
  } else {
    for_each_part(source, first, count,
                  [&](const Tensor& part, std::size_t row, std::size_t taken, std::size_t done) {
                    part.read(row * columns, std::span(rows).subspan(done * columns, taken * columns));
                  });
  }
  for (std::size_t r = 0; r < count; ++r) {
    for (std::size_t c = 0; c < source.column_scales.size(); ++c)
      rows[r * columns + c] *= source.column_scales[c];
  }
  return rows;
}

std::shared_ptr<const std::byte> point_into(std::shared_ptr<const std::byte> memory,
                                            std::span<const MatrixSource> sources) {
  const std::byte* next = memory.get();
  for (const MatrixSource& source : sources) {
    source.matrix->data = next;
    next += source.matrix->bytes();
  }
  return memory;
}

// Fletcher's two sums over 64-bit words notice a damaged file at the speed of reading it.
std::string checksum(const std::byte* data, std::size_t bytes) {
  std::uint64_t sum = 1;
  std::uint64_t sum_of_sums = 0;
  for (std::size_t at = 0; at < bytes; at += sizeof sum) {
    std::uint64_t word = 0;
    std::memcpy(&word, data + at, sizeof word);
    sum += word;
    sum_of_sums += sum;
  }
  return fmt::format("{:016x}{:016x}", sum, sum_of_sums);
}

// A cached file holds the packed matrices, then this: their checksum, and what they were made from.
std::string trailer(const std::byte* data, std::span<const MatrixSource> sources,
                    const Checkpoint::Identity& origin) {
  std::string made_from = std::string(kPackingVersion) + origin.version;
  for (const MatrixSource& source : sources) made_from += source.parts[0]->name();
  return checksum(data, packed_bytes(sources)) + sha256_hex(made_from);
}

std::shared_ptr<const std::byte> map_if_sound(const fs::path& path, std::span<const MatrixSource> sources,
                                              const Checkpoint::Identity& origin) {
  const std::size_t bytes = packed_bytes(sources);
  if (!fs::exists(path)) return nullptr;
  const File file(path);
  if (file.size() <= bytes) return nullptr;
  const auto memory = file.map();
  const std::string_view found(reinterpret_cast<const char*>(memory.get()) + bytes, file.size() - bytes);
  return found == trailer(memory.get(), sources, origin) ? memory : nullptr;
}

// Drops the packings that were used longest ago. A program that has one mapped keeps it until it ends.
void make_room(const fs::path& folder, std::uint64_t needed) {
  fs::create_directories(folder);
  std::vector<fs::directory_entry> files(fs::directory_iterator(folder), {});
  std::ranges::sort(files, std::greater{},
                    [](const fs::directory_entry& file) { return file.last_write_time(); });
  std::uint64_t kept = 0;
  for (const fs::directory_entry& file : files) {
    kept += file.file_size();
    if (kept > kMostBytesOfOthers) fs::remove(file);
  }
  // Conversations are saved to the same disk, so half of what is free stays free.
  if (const std::uint64_t free = fs::space(folder).available; needed > free / 2)
    throw Error("They take {}, and {} has only {} free.", format_bytes(needed), folder.string(),
                format_bytes(free));
}

}  // namespace

std::uint64_t packed_bytes(std::span<const MatrixSource> sources) {
  std::uint64_t bytes = 0;
  for (const MatrixSource& source : sources) bytes += source.matrix->bytes();
  return bytes;
}

Task<std::shared_ptr<const std::byte>> pack_in_memory(std::span<const MatrixSource> sources, ThreadPool& pool,
                                                      const Progress& progress) {
  const std::size_t total = packed_bytes(sources);
  const std::shared_ptr<std::byte> memory = allocate_pages(total);
  std::size_t done = 0;
  for (const MatrixSource& source : sources) {
    const Matrix& matrix = *source.matrix;
    const auto pack_from = [&](int first) {
      const int count = std::min(kRowsPerTask, matrix.rows - first);
      std::byte* out = memory.get() + done + first / kPanelRows * matrix.panel_bytes();
      if (source.parts[0]->format() == NumberFormat::kBlocks) {
        pack_rows(matrix, read_coded_rows(source, first, count), out);
      } else {
        pack_rows(matrix, read_rows(source, first, count), out);
      }
    };
    const int rows_at_once = kTasksAtOnce * pool.threads() * kRowsPerTask;
    for (int start = 0; start < matrix.rows; start += rows_at_once) {
      co_await Job::give_way();
      pool.run(divide_up(std::min(rows_at_once, matrix.rows - start), kRowsPerTask),
               [&](int task) { pack_from(start + task * kRowsPerTask); });
    }
    done += matrix.bytes();
    progress.report(Progress::Step::kPacking, "the weights", done, total);
  }
  co_return point_into(memory, sources);
}

Task<std::shared_ptr<const std::byte>> pack_through_cache(std::span<const MatrixSource> sources,
                                                          const Checkpoint::Identity& origin,
                                                          const CachePlace& cache, ThreadPool& pool,
                                                          const Progress& progress) {
  Draft::remove_abandoned(cache.folder);
  const std::string name = sha256_hex(origin.path).substr(0, 24);
  const fs::path path = cache.folder / fmt::format("{}.{}", name, cache.kind);
  if (const auto mapped = map_if_sound(path, sources, origin)) {
    std::error_code read_only;
    fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
    co_return point_into(mapped, sources);
  }

  if (const std::uint64_t bytes = packed_bytes(sources); bytes >= kLargePacking) {
    progress.notice(
        fmt::format("The first start of this model packs its weights for speed. That can take minutes, and "
                    "{} more of the "
                    "disk, in {}.",
                    format_bytes(bytes), cache.folder.string()));
  }
  auto memory = co_await pack_in_memory(sources, pool, progress);
  co_await Job::give_way();
  try {
    const std::string_view matrices(reinterpret_cast<const char*>(memory.get()), packed_bytes(sources));
    make_room(cache.folder, matrices.size());
    write_file(path, {matrices, trailer(memory.get(), sources, origin)});
  } catch (const std::runtime_error& failure) {
    progress.notice(
        fmt::format("The packed weights will be made again at the next start. {}", failure.what()));
  }
  co_return memory;
}

}  // namespace seeit
