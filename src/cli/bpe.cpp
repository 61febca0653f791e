#include "api/json/fields.h"
#include "api/json/labs_json.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace seeit::cli {

void bpe(const BpeOptions& options) {
  const std::string text = read_text_file(options.file);
  require_utf8(text, options.file == "-" ? "The input" : options.file);
  BpeTrainer trainer(text);
  int made = 0;
  while (made < options.merges && trainer.merge()) ++made;
  if (made < options.merges) fmt::print(stderr, "After {} merges, no pair is left to join.\n", made);

  if (options.json)
    return fmt::print("{}\n",
                      dump({{"merges", json_list(trainer.merges())}, {"alphabet", trainer.alphabet()}}));
  fmt::print("{:>7} {:>9}  Pair\n", "Merge", "Count");
  for (int number = 0; const CountedPair& merge : trainer.merges()) {
    fmt::print("{:>7} {:>9}  {} + {}\n", ++number, merge.count, harmless(merge.left), harmless(merge.right));
  }
}

}  // namespace seeit::cli
