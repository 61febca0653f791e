#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer.h"

// SentencePiece's vocabularies, as in Llama 2, Mistral, Gemma and Phi-3, are written in characters, not
// bytes.
namespace seeit {

constexpr std::string_view kSpaceMark = "▁";

// Turns each ▁ into the space that it stands for.
std::string with_real_spaces(std::string_view text);

// `texts` are the tokens as the vocabulary writes them, such as "▁the" and "<0xE2>". The merges are yet to
// add.
Bpe sentence_piece_bpe(std::vector<std::string> texts);

// SentencePiece merges a whole text as one word. This cuts it wherever no token could span the cut, which
// gives the same tokens in less time, and words that the labs can show.
WordSplitter cut_where_no_token_spans(const Bpe& bpe);

}  // namespace seeit
