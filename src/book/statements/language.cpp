#include "book/statements/language.h"

#include <algorithm>

#include "book/evidence.h"
#include "text/unicode.h"

namespace seeit {
namespace {

std::string_view after_lead_in(std::string_view words, const Regex& lead_in) {
  const std::vector<std::string_view> found = lead_in.matches(words);
  return trim(found.empty() ? words : words.substr(found[0].size()));
}

}  // namespace

std::string plain_words(std::string_view sentence) {
  static const Regex piece(R"([\p{L}\p{M}\p{N}]+|[,:](?=\s))");
  static const Regex accent(R"(\p{M}+)");
  const std::string spelled_out = normalize(fold_case(sentence), NormalForm::kNfd);
  std::string words;
  for (const std::string_view word : piece.matches(spelled_out)) {
    accent.split(word == ":" ? "," : word,
                 [&](std::string_view part, bool is_accent) { words += is_accent ? "" : part; });
    words += ' ';
  }
  return words;
}

std::set<std::string> word_set(std::string_view words) {
  const std::vector<std::string_view> listed = words_of(words);
  return {listed.begin(), listed.end()};
}

bool SentencePatterns::states_a_fact(const std::string& words) const {
  const std::string_view sentence = after_lead_in(words, lead_in);
  if (has(sentence, gives_a_name)) return true;
  const bool has_particulars = has(sentence, particular);
  if (has(sentence, asks) || (!has_particulars && has(sentence, remarks))) return false;
  const std::vector<std::string_view> all = words_of(sentence);
  const auto telling =
      std::ranges::count_if(all, [&](std::string_view word) { return !has(word, empty_word); });
  if (has(sentence, first_person)) return telling >= 1 && all.size() >= 2;
  return all.size() >= 3 && telling >= (has_particulars ? 1 : 2);
}

std::string_view SentencePatterns::clause_before_question(std::string_view question) const {
  const std::string_view clause = question.substr(0, std::min(question.find("¿"), question.rfind(',')));
  if (clause.size() == question.size()) return {};
  const std::string words = plain_words(clause);
  if (!has(after_lead_in(words, lead_in), first_person)) return {};
  return clause.substr(0, clause.find_last_not_of(", ") + 1);
}

}  // namespace seeit
