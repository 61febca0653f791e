#pragma once

#include "engine/served/adapter.h"

namespace seeit {

// Throws unless the server can hold this request to its format and its tools.
void require_served_format(const Request& request, const Adapter& adapter);

// A server does not say what a format removed, so its guesses are tried against our own reading of that
// format.
class ServedFormatWatch {
 public:
  ServedFormatWatch(const Request& request, const CallStyle* style);

  // Marks the token's unfit guesses, and goes on past it.
  void add(Token& token, const Vocabulary& vocabulary);

 private:
  GrammarMatcher matcher_;
  bool agrees_ = true;  // Servers differ in the spaces and the order of keys that they allow.
};

}  // namespace seeit
