// Joins a target to libFuzzer, and adds changes that leave JSON well formed.
#include <array>
#include <random>

#include "fuzz/target.h"
#include "support/crypto.h"
#include "support/error.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

constexpr std::array kOddValues = {"null",
                                   "true",
                                   "0",
                                   "-1",
                                   "0.5",
                                   "1e308",
                                   "2147483647",
                                   "-2147483648",
                                   "4294967296",
                                   "9223372036854775807",
                                   "18446744073709551615",
                                   "\"\"",
                                   "\"1\"",
                                   "\"\\u0000\"",
                                   "\"\\ud83d\\ude00\"",
                                   "[]",
                                   "[[]]",
                                   "[null]",
                                   "[-1,\"\"]",
                                   "{}",
                                   "[{}]"};

// The length of the value that `text` starts with.
std::size_t value_length(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') in_string = !in_string;
    if (c == '\\') ++at;
    if (in_string) continue;
    if (c == '[' || c == '{') ++depth;
    const bool closes = c == ']' || c == '}';
    if (depth == 0 && (closes || c == ',')) return at;
    if (closes) --depth;
  }
  return text.size();
}

}  // namespace

const std::filesystem::path& seeit::fuzz::scratch_folder() {
  static const fs::path folder = fs::temp_directory_path() / random_hex(8);
  return folder;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    seeit::fuzz::read({reinterpret_cast<const char*>(data), size});
  } catch (const seeit::Error&) {
    return 0;
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::mt19937 random(seed);
  std::string text(reinterpret_cast<const char*>(data), size);
  const std::size_t mark = text.find_first_of(":[", random() % (size + 1));
  if (mark == std::string::npos || random() % 3 == 0) return LLVMFuzzerMutate(data, size, max_size);
  text.replace(mark + 1, value_length(std::string_view(text).substr(mark + 1)),
               kOddValues.at(random() % kOddValues.size()));
  return text.copy(reinterpret_cast<char*>(data), max_size);
}
