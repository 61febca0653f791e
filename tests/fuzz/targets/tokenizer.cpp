#include "fuzz/target.h"
#include "text/tokenizer_file.h"

void seeit::fuzz::read(std::string_view input) {
  write_file(scratch_folder() / "tokenizer.json", {input});
  const Tokenizer tokenizer = load_tokenizer(scratch_folder());
  for (const std::string_view text : {std::string_view(" the <|end|> cafe\u0301 12 \U0001F600\n"), input}) {
    for (const TokenId id : tokenizer.encode_document(text)) tokenizer.label(id);
  }
}
