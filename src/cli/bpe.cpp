#include "cli/commands.h"
#include "cli/terminal.h"
#include "labs/bpe_trainer.h"

namespace seeit::cli {

void bpe(const BpeOptions& options) {
  const std::string text = read_text_file(options.file);
  require_utf8(text, options.file == "-" ? "The input" : options.file);
  BpeTrainer trainer(text);
  int made = 0;
  while (made < options.merges && trainer.merge()) ++made;
  if (made < options.merges) fmt::print(stderr, "After {} merges, no pair is left to join.\n", made);

  if (options.json)
    return fmt::print("{}\n", dump({{"merges", trainer.merges()}, {"alphabet", trainer.alphabet()}}));
  fmt::print("{:>7} {:>9}  Pair\n", "Merge", "Count");
  for (int number = 0; const Json& merge : trainer.merges()) {
    fmt::print("{:>7} {:>9}  {} + {}\n", ++number, field<std::int64_t>(merge, "count"),
               harmless(field<std::string>(merge, "left")), harmless(field<std::string>(merge, "right")));
  }
}

}  // namespace seeit::cli
