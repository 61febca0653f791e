#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "book/book.h"

// Following a book's pieces through the chat template and the tokenizer.
namespace seeit {

// Finds where each piece stands in the prompt that was made from them.
std::vector<ByteRange> find_spans(std::span<const Piece> pieces, bool thinking, std::string_view prompt,
                                  const ModelText& model);

// Gives, for each token, the first span that it overlaps, or spans.size() if there is none.
std::vector<std::size_t> span_of_each_token(const Prompt& prompt, std::vector<ByteRange> spans,
                                            const Vocabulary& tokenizer);

}  // namespace seeit
