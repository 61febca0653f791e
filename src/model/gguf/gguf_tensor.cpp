#include "model/gguf/gguf_tensor.h"

#include "model/unsupported.h"
#include "support/machine.h"

namespace seeit {
namespace {

const BlockType& type_of(const GgufEntry& entry) {
  return *naming_the_file(entry.file->path(), [&] { return &block_type(entry.type, excerpt(entry.name)); });
}

}  // namespace

GgufTensor::GgufTensor(GgufEntry entry) : entry_(std::move(entry)), type_(type_of(entry_)) {
  for (const std::int64_t length : entry_.shape) size_ *= length;
  if (entry_.shape.back() % type_.weights != 0 || (entry_.shape.size() == 1 && type_.decode != nullptr))
    refuse_damaged(entry_.file->path(),
                   fmt::format("The shape of {} does not suit {} blocks.", excerpt(name()), type_.name));
  if (entry_.offset + bytes() > entry_.file->size()) {
    refuse_damaged(entry_.file->path(),
                   fmt::format("It is cut short, or still downloading: it ends at {}, before the end of {}.",
                               format_bytes(entry_.file->size()), excerpt(name())));
  }
}

// Calls read(place in the file, weights before it, weights) for each stretch that lies in one piece.
template <class Read>
void GgufTensor::for_each_stretch(std::uint64_t first, std::uint64_t count, const Read& read) const {
  if (head_size_ == 0) return read(entry_.offset + bytes_of(first), 0, count);
  const std::uint64_t columns = size_ / entry_.shape[0];
  const std::uint64_t half = head_size_ / 2;
  for (std::uint64_t done = 0; done < count; done += columns) {
    const std::uint64_t row = (first + done) / columns;
    const std::uint64_t within = row % head_size_;
    const std::uint64_t stored =
        row < paired_rows_ ? row - within + 2 * (within % half) + within / half : row;
    read(entry_.offset + bytes_of(stored * columns), done, columns);
  }
}

void GgufTensor::refuse_infinite() const {
  refuse_damaged(entry_.file->path(), fmt::format("{} holds a weight that is not a finite number.", name()));
}

void GgufTensor::read(std::uint64_t first, std::span<float> out) const {
  if (format() != NumberFormat::kBlocks) {
    return for_each_stretch(first, out.size(), [&](std::uint64_t place, std::size_t done, std::size_t count) {
      if (!read_floats(*entry_.file, place, format(), out.subspan(done, count))) refuse_infinite();
    });
  }
  std::vector<CodedBlock> blocks(out.size() / kBlockColumns);
  read_blocks(first / kBlockColumns, blocks);
  for (std::size_t block = 0; block < blocks.size(); ++block)
    blocks[block].unpack(form(), out.subspan(block * kBlockColumns));
}

void GgufTensor::read_blocks(std::uint64_t first_block, std::span<CodedBlock> out) const {
  std::vector<std::uint8_t> stored;
  const auto decode = [&](std::uint64_t place, std::size_t done, std::size_t count) {
    stored.resize(bytes_of(count));
    entry_.file->read_at(place, std::as_writable_bytes(std::span(stored)));
    for (std::size_t at = 0; at < stored.size(); at += type_.bytes, done += type_.weights) {
      type_.decode(&stored[at], &out[done / kBlockColumns]);
      if (!out[done / kBlockColumns].is_finite(form())) refuse_infinite();
    }
  };
  for_each_stretch(first_block * kBlockColumns, out.size() * kBlockColumns, decode);
}

}  // namespace seeit
