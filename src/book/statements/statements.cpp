#include "book/statements/statements.h"

#include <algorithm>
#include <array>

#include "book/evidence.h"
#include "book/statements/language.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kLongestStatementBytes = 400;

// Two points for each word that speaks for a language, less two for each with letters that it lacks. A
// typical spelling adds one.
std::ptrdiff_t evidence_for(const Language& language, std::string_view text,
                            std::span<const std::string_view> words) {
  static const Regex small_word(R"((?<![\p{L}\p{M}])[\p{Ll}\p{Lo}][\p{L}\p{M}]*)");
  static const Regex other_letter(R"([^a-zA-Z])");
  const auto is_foreign = [&](std::string_view word) {
    return std::ranges::any_of(other_letter.matches(word), [&](std::string_view letter) {
      return language.letters.find(letter) == std::string_view::npos;
    });
  };
  const auto is_marker = [&](std::string_view word) { return language.markers.contains(std::string(word)); };
  const std::ptrdiff_t for_it = std::ranges::count_if(words, is_marker);
  const std::ptrdiff_t against_it = std::ranges::count_if(small_word.matches(text), is_foreign);
  return 2 * (for_it - against_it) + int(language.spelling != nullptr && has(text, *language.spelling));
}

// Null for a language that has no rules here, or where two are equally likely.
const Language* language_of(std::string_view text) {
  static const Regex han(R"(\p{sc=Han})");
  static const Regex kana_or_hangul(R"([\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])");
  // Languages that share short words with English, Spanish or German get votes too, so as not to be taken for
  // them.
  static const std::set<std::string> neighbours = word_set(
      "je j le les et est une pour pas vous suis avec dans mon moi merci beaucoup tres sur qui ce bonjour "
      "votre "                                                                                 // French
      "il che di non sono mio mia ho grazie molto della gli anche ciao dimmi sei tuo chiama "  // Italian
      "eu nao uma meu minha voce obrigado obrigada muito com sou tenho em ajuda pela sua "     // Portuguese
      "ik het een mijn niet voor jij zijn heb bedankt "                                        // Dutch
      "jag och att inte tack jeg ikke");                                                       // Nordic
  const std::string plain = plain_words(text);
  const std::vector<std::string_view> words = words_of(plain);
  const std::string composed = normalize(text, NormalForm::kNfc);
  std::array<std::pair<std::ptrdiff_t, const Language*>, 5> votes = {{
      {evidence_for(english(), composed, words), &english()},
      {evidence_for(spanish(), composed, words), &spanish()},
      {evidence_for(german(), composed, words), &german()},
      {has(text, kana_or_hangul) ? 0 : 2 * std::ssize(han.matches(text)), &chinese()},
      {evidence_for({.markers = neighbours, .letters = "àáâãäåæçèéêëìíîïòóôõöøùúû"}, composed, words),
       nullptr},
  }};
  std::ranges::sort(votes, std::greater{}, [](const auto& vote) { return vote.first; });
  return votes[0].first > std::max<std::ptrdiff_t>(votes[1].first, 0) ? votes[0].second : nullptr;
}

}  // namespace

std::vector<std::string_view> statements_in(std::string_view message) {
  static const Regex code_or_unfinished(R"([{}`]|[:;=：]$)");
  const Language* usual = language_of(whole_characters(message, 10 * kLongestStatementBytes));
  std::vector<std::string_view> statements;
  bool follows_a_statement = false;
  for (std::string_view sentence : sentences_of(message)) {
    sentence = trim(sentence);
    const Language* language = nullptr;
    if (sentence.size() <= kLongestStatementBytes && !has(sentence, code_or_unfinished)) {
      // A short sentence may not show its language, which is then that of the rest of the message.
      language = language_of(sentence);
      if (language == nullptr) language = usual;
    }
    if (language != nullptr && is_question(sentence)) sentence = language->clause_before_question(sentence);
    follows_a_statement =
        language != nullptr && !sentence.empty() && language->states_a_fact(sentence, follows_a_statement);
    if (follows_a_statement) statements.push_back(sentence);
  }
  return statements;
}

}  // namespace seeit
