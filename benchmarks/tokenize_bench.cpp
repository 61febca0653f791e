// Prints how many o200k_base tokens its input has, and the seconds that finding them took.
#include <chrono>

#include "support/error.h"
#include "support/files.h"
#include "text/builtin_vocabulary.h"

int main() try {
  const seeit::Tokenizer& tokenizer = seeit::builtin_vocabulary("o200k_base");
  const std::string text = seeit::read_text_file("-");
  const auto start = std::chrono::steady_clock::now();
  const std::size_t count = tokenizer.encode_plain(text).size();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", count, taken.count());
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 1;
}
