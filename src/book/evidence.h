#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "conversation/note.h"

namespace seeit {

// Scripts without spaces are taken a character at a time, and a number keeps its separators.
std::vector<std::string_view> words_of(std::string_view text);
std::vector<std::string_view> sentences_of(std::string_view text);
bool is_question(std::string_view sentence);

// A gist holds the words that carry a sentence's meaning.
struct Gist {
  explicit Gist(std::string_view sentence);

  std::vector<std::string> words;  // Spelled as in the sentence.
  std::vector<std::string> stems;  // Each word is here in lower case, without its ending.
  bool denies = false;

  bool same_as(const Gist& other) const;
};

// Checks notes against the exchange that they were taken on. A note is supported if one statement, read with
// the sentence before it and the questions that it answers, has all its words and agrees on "not". This goes
// by words, so it cannot tell who did what to whom, and it flags a true note that is put in other words.
class Evidence {
 public:
  Evidence(std::string_view question, std::string_view answer);

  // Fills in the note's basis and evidence.
  void weigh(Note& note) const;

 private:
  struct Statement {
    std::string text;
    Note::Basis basis;
    Gist gist;
    std::set<std::string> before;  // The stems of the sentence before this statement.
  };

  void add(std::string_view message, Note::Basis basis);

  std::vector<Statement> statements_;
  std::set<std::string> asked_;
  std::set<std::string> all_;
};

}  // namespace seeit
