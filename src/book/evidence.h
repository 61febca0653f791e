#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "conversation/note.h"

namespace seeit {

// The words that carry a sentence's meaning.
struct Gist {
  explicit Gist(std::string_view sentence);

  std::vector<std::string> words;  // As written.
  std::vector<std::string> stems;  // One for each, in lower case and without its ending.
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
    std::set<std::string> before;
  };

  void add(std::string_view message, Note::Basis basis);

  std::vector<Statement> statements_;
  std::set<std::string> asked_;
  std::set<std::string> all_;
};

}  // namespace seeit
