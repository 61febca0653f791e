#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/engine.h"
#include "support/json.h"

// Lab 1: one text under several vocabularies. `engine` is null while no model is loaded.
namespace seeit {

// Each vocabulary's count for each text, and its first tokens word by word.
Json compare_vocabularies(std::span<const std::string> texts, const Engine* engine);

// Only the counts, for a text as long as a book.
Json count_text(std::string_view text, const Engine* engine);

// A word's tokens after each of the merges that the vocabulary makes in it.
Json replay_merges(std::string_view vocabulary, std::string_view word, const Engine* engine);

}  // namespace seeit
