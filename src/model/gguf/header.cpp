#include "model/gguf/header.h"

#include <algorithm>
#include <bit>

#include "support/machine.h"

namespace seeit {
namespace {

constexpr std::string_view kMagic = "GGUF";
// The largest vocabularies need a tenth of these.
constexpr std::uint64_t kMaxHeaderBytes = std::uint64_t{128} << 20;
constexpr std::uint64_t kMaxValues = 8'000'000;
constexpr std::uint64_t kMaxEntries = 65'536;
constexpr std::uint32_t kMaxDimensions = 4;
constexpr std::uint64_t kMaxWeights = std::uint64_t{1} << 40;
constexpr std::size_t kBufferBytes = std::size_t{1} << 18;
constexpr int kUsualAlignment = 32;

enum class ValueType : std::uint8_t {
  kU8,
  kI8,
  kU16,
  kI16,
  kU32,
  kI32,
  kF32,
  kBool,
  kText,
  kList,
  kU64,
  kI64,
  kF64
};

// Reads a header from front to back, and checks each count against what is left of the file.
class Cursor {
 public:
  explicit Cursor(const File& file) : file_(file), size_(file.size()) {}

  std::uint64_t position() const { return position_; }

  template <class T>
  T number() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  // Reads how many things follow, of which each takes at least `bytes_each`.
  std::uint64_t count(std::string_view what, std::uint64_t bytes_each, std::uint64_t most) {
    const auto claimed = number<std::uint64_t>();
    if (claimed > (size_ - position_) / bytes_each)
      fail(fmt::format("It is cut short, or its header is wrong: that claims {} {} in a file of {}.", claimed,
                       what, format_bytes(size_)));
    if (claimed > most)
      fail(fmt::format("Its header claims {} {}, which is past the limit of {}.", claimed, what, most));
    return claimed;
  }

  std::string text() { return std::string(take(count("bytes of text", 1, kMaxHeaderBytes))); }

  Json value() {
    const ValueType kind = type();
    if (kind != ValueType::kList) return single(kind);
    const ValueType each = type();
    const std::uint64_t length = count("items", each == ValueType::kText ? sizeof length : 1, values_left_);
    values_left_ -= length;
    Json::array_t list;
    list.reserve(length);
    while (list.size() < length) list.push_back(single(each));
    return list;
  }

  std::string_view take(std::size_t bytes) {
    if (bytes > size_ - position_) fail("It is cut short: it ends within its header.");
    if (position_ + bytes > kMaxHeaderBytes)
      fail(fmt::format("Its header is past the limit of {} MiB.", kMaxHeaderBytes >> 20));
    if (position_ + bytes > buffer_start_ + buffer_.size()) {
      buffer_start_ = position_;
      buffer_.resize(std::min<std::uint64_t>(std::max(bytes, kBufferBytes), size_ - position_));
      file_.read_at(position_, std::as_writable_bytes(std::span(buffer_)));
    }
    position_ += bytes;
    return std::string_view(buffer_).substr(position_ - bytes - buffer_start_, bytes);
  }

  [[noreturn]] void fail(std::string_view fault) const { refuse_damaged(file_.path(), fault); }

 private:
  ValueType type() {
    const auto id = number<std::uint32_t>();
    if (id > static_cast<std::uint32_t>(ValueType::kF64))
      fail(fmt::format("Its header has a value of the unknown type {}.", id));
    return static_cast<ValueType>(id);
  }

  Json single(ValueType kind) {
    using enum ValueType;
    switch (kind) {
      case kU8:
        return number<std::uint8_t>();
      case kI8:
        return number<std::int8_t>();
      case kU16:
        return number<std::uint16_t>();
      case kI16:
        return number<std::int16_t>();
      case kU32:
        return number<std::uint32_t>();
      case kI32:
        return number<std::int32_t>();
      case kU64:
        return number<std::uint64_t>();
      case kI64:
        return number<std::int64_t>();
      case kF32:
        return number<float>();
      case kF64:
        return number<double>();
      case kBool:
        return number<std::uint8_t>() != 0;
      case kText:
        return text();
      case kList:
        break;
    }
    fail("Its header has a list within a list.");
  }

  const File& file_;
  std::uint64_t size_;
  std::uint64_t position_ = 0;
  std::uint64_t buffer_start_ = 0;
  std::string buffer_;
  std::uint64_t values_left_ = kMaxValues;
};

void check_start(Cursor& cursor, const File& file) {
  const std::string path = file.path().string();
  if (file.size() == 0) cursor.fail("It is empty.");
  const std::string_view start = cursor.take(kMagic.size());
  if (start == "vers")
    throw Error("{} is a Git LFS pointer, not the model; \"git lfs pull\" fetches it.", path);
  if (start.starts_with('<'))
    throw Error("{} is a web page, not a GGUF file. Use the page's download link.", path);
  if (start != kMagic)
    throw Error("{} is not a GGUF file, or only half downloaded: it does not start with \"GGUF\".", path);
  const auto version = cursor.number<std::uint32_t>();
  if (version > 0 && version % 0x10000 == 0)
    throw Error("{} is for big-endian machines. Get the usual file.", path);
  if (version != 2 && version != 3)
    throw Error("{} is in version {} of GGUF, and only 2 and 3 can be read.", path, version);
}

GgufEntry read_entry(Cursor& cursor) {
  GgufEntry entry{.name = cursor.text()};
  const auto dimensions = cursor.number<std::uint32_t>();
  if (dimensions == 0 || dimensions > kMaxDimensions)
    cursor.fail(fmt::format("{} has {} dimensions.", excerpt(entry.name), dimensions));
  for (std::uint64_t weights = 1; entry.shape.size() < dimensions;) {
    const auto length = cursor.number<std::uint64_t>();
    if (length == 0 || length > kMaxWeights / weights)
      cursor.fail(fmt::format("The shape of {} makes no sense.", excerpt(entry.name)));
    weights *= length;
    entry.shape.insert(entry.shape.begin(), static_cast<std::int64_t>(length));
  }
  entry.type = cursor.number<std::uint32_t>();
  entry.offset = cursor.number<std::uint64_t>();
  if (entry.offset > 4 * kMaxWeights)
    cursor.fail(fmt::format("The place of {} makes no sense.", excerpt(entry.name)));
  return entry;
}

// Adds the part's entries, and returns its metadata.
Json read_part(const fs::path& path, std::vector<GgufEntry>& entries) {
  constexpr int kLeastEntryBytes = 32;
  constexpr int kLeastSettingBytes = 13;
  const auto file = std::make_shared<const File>(path);
  Cursor cursor(*file);
  check_start(cursor, *file);
  const std::uint64_t tensors = cursor.count("tensors", kLeastEntryBytes, kMaxEntries - entries.size());
  Json metadata = Json::object();
  for (std::uint64_t left = cursor.count("settings", kLeastSettingBytes, kMaxEntries); left > 0; --left) {
    const std::string key = cursor.text();
    if (metadata.contains(key))
      cursor.fail(key.empty() ? "Its header ends in zeros, as in a download that has not finished."
                              : fmt::format("Its header sets {} twice.", excerpt(key)));
    metadata[key] = cursor.value();
  }
  const std::size_t first = entries.size();
  while (entries.size() < first + tensors) entries.push_back(read_entry(cursor));

  const Json given = metadata.value("general.alignment", Json(kUsualAlignment));
  const std::uint64_t alignment = given.is_number_integer() ? given.get<std::uint32_t>() : 0;
  if (!std::has_single_bit(alignment)) cursor.fail("Its alignment is no power of two.");
  for (GgufEntry& entry : std::span(entries).subspan(first)) {
    entry.file = file;
    entry.offset += (cursor.position() + alignment - 1) / alignment * alignment;
  }
  return metadata;
}

}  // namespace

void refuse_damaged(const fs::path& file, std::string_view fault) {
  throw Error("{} is damaged. {} Download or copy it again.", file.string(), fault);
}

std::vector<std::string> gguf_parts(const std::string& name) {
  constexpr std::string_view kEnd = "-00000-of-00000.gguf";
  constexpr int kMostParts = 9999;
  const std::size_t stem = name.size() - std::min(name.size(), kEnd.size());
  const auto without_digits = [](char c) { return c >= '0' && c <= '9' ? '0' : c; };
  if (!std::ranges::equal(name.substr(stem), kEnd, {}, without_digits)) return {name};
  const int count = std::stoi(name.substr(name.rfind('-') + 1));
  if (count == 0 || count > kMostParts) return {name};
  std::vector<std::string> parts;
  for (int part = 1; part <= count; ++part)
    parts.push_back(fmt::format("{}-{:05}-of-{:05}.gguf", name.substr(0, stem), part, count));
  return parts;
}

bool is_gguf_file(const fs::path& path) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) return false;
  try {
    std::string start(kMagic.size(), '\0');
    File(path).read_at(0, std::as_writable_bytes(std::span(start)));
    return start == kMagic;
  } catch (const Error&) {
    return false;
  }
}

GgufHeader read_gguf_header(const fs::path& path) {
  GgufHeader header;
  const std::vector<std::string> parts = gguf_parts(path.string());
  for (const std::string& part : parts) {
    const std::size_t index = header.files.size();
    if (parts.size() > 1 && !fs::exists(part))
      throw Error("Part {} of this model's {} is missing. Put {} beside the others.", index + 1, parts.size(),
                  part);
    Json metadata = read_part(header.files.emplace_back(part), header.entries);
    const Json count = metadata.value("split.count", Json(0));
    if (count > 1 && (count != parts.size() || member(metadata, "split.no") != index)) {
      throw Error(
          "{} is one of {} parts, but not the one that its name says. Each needs the name that it came with, "
          "such as model-00001-of-00003.gguf.",
          part, excerpt(count));
    }
    if (index == 0) header.metadata = std::move(metadata);
  }
  return header;
}

}  // namespace seeit
