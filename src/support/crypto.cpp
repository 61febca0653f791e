#include "support/crypto.h"

#include <fmt/ranges.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/hash2/sha1.hpp>
#include <boost/hash2/sha2.hpp>
#include <random>
#include <vector>

namespace seeit {
namespace {

template <class Hash>
std::string hex_of(std::string_view bytes) {
  Hash hash;
  hash.update(bytes.data(), bytes.size());
  const auto digest = hash.result();
  return to_hex({digest.data(), digest.size()});
}

}  // namespace

std::string to_hex(std::span<const unsigned char> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string sha1_hex(std::string_view bytes) {
  return hex_of<boost::hash2::sha1_160>(bytes);
}

std::string sha256_hex(std::string_view bytes) {
  return hex_of<boost::hash2::sha2_256>(bytes);
}

std::string random_hex(std::size_t bytes) {
  std::random_device source("/dev/urandom");
  std::vector<unsigned char> random(bytes);
  for (unsigned char& byte : random) byte = static_cast<unsigned char>(source());
  return to_hex(random);
}

std::string to_base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const char* first = std::to_address(bytes.begin());
  std::string text(Encoder{first}, Encoder{first + bytes.size()});
  text.append((4 - text.size() % 4) % 4, '=');
  return text;
}

std::optional<std::string> from_base64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, [](char byte) { return byte == '=' || static_cast<unsigned char>(byte) <= ' '; });
  const std::size_t length = text.size() * 3 / 4;
  text.append((4 - text.size() % 4) % 4, 'A');
  try {
    std::string bytes(Decoder(text.c_str()), Decoder(text.c_str() + text.size()));
    bytes.resize(length);
    return bytes;
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
}

}  // namespace seeit
