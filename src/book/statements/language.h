#pragma once

#include <set>
#include <string>
#include <string_view>

#include "text/regex.h"

namespace seeit {

// One language's rules for telling a statement of fact from other sentences.
struct Language {
  // The language's commonest words, as plain_words() spells them. They show which language a sentence is in.
  const std::set<std::string>& markers;
  // The small letters that the language has besides a to z.
  std::string_view letters;
  // Spellings that are typical of it, if any are. They decide only where the markers leave a tie.
  const Regex* spelling;
  bool (*states_a_fact)(std::string_view sentence, bool follows_a_statement);
  // Gives "I am learning Japanese" for "I am learning Japanese, can you help?", and nothing for most
  // questions.
  std::string_view (*clause_before_question)(std::string_view question);
};

const Language& english();
const Language& spanish();
const Language& german();
const Language& chinese();

inline bool has(std::string_view text, const Regex& pattern) {
  return !pattern.matches(text).empty();
}

// A sentence in small letters with no accents, since people often leave those out: "hola , soy maria". Commas
// and colons become " , ", and all other marks are dropped.
std::string plain_words(std::string_view sentence);

std::set<std::string> word_set(std::string_view words);

// The patterns of a language that is written with spaces. Each is matched against plain_words().
struct SentencePatterns {
  Regex lead_in;       // "By the way,", "Remember that".
  Regex gives_a_name;  // "Call me Sam" is worded as a command, and states a fact.
  Regex asks;          // A question with no question mark, a command or a wish.
  Regex remarks;       // A sentence about the chat, or addressed to the model.
  Regex particular;    // A number, or something of the user's own, makes even a remark worth keeping.
  Regex first_person;
  Regex empty_word;  // A filler, or a word of small talk.

  bool states_a_fact(const std::string& words) const;
  std::string_view clause_before_question(std::string_view question) const;
};

}  // namespace seeit
