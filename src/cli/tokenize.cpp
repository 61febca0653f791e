#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/builtin/opened_model.h"
#include "hub/catalogue.h"
#include "support/files.h"
#include "text/builtin_vocabulary.h"

namespace seeit::cli {

void tokenize(const TokenizeOptions& options) {
  const bool of_model = options.vocabulary.empty();
  const Tokenizer tokenizer =
      of_model ? open_tokenizer(find_model(options.model, Needed::kTokenizer, terminal_progress()))
               : load_builtin_vocabulary(options.vocabulary);
  const std::string text = read_text_file(options.file);
  require_utf8(text, options.file == "-" ? "The input" : options.file);
  // Each as its own library does: transformers adds start tokens, and tiktoken's encode_ordinary has no
  // special ones.
  const TokenIds ids = of_model ? tokenizer.encode_document(text) : tokenizer.encode_plain(text);

  if (options.json) {
    fmt::print(R"({{"count":{},"vocabulary":{},"ids":[{}],"tokens":[)", ids.size(), tokenizer.size(),
               fmt::join(ids, ","));
    // Written one by one: as a tree of JSON, a book's tokens would take many times the book's size.
    std::vector<std::string> quoted(tokenizer.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      std::string& label = quoted.at(ids[i]);
      if (label.empty()) label = "," + dump(tokenizer.label(ids[i]));
      std::fputs(label.c_str() + (i == 0 ? 1 : 0), stdout);
    }
    fmt::print("]}}\n");
    return;
  }
  for (const TokenId id : ids) fmt::print("{:>7}  {}\n", id, visible(tokenizer.label(id)));
  std::fflush(stdout);
  fmt::print(stderr, "{} tokens, from a vocabulary of {}\n", ids.size(), tokenizer.size());
}

}  // namespace seeit::cli
