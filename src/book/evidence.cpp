#include "book/evidence.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMostWordsNamed = 4;
constexpr std::size_t kShortestStem = 3;

bool is_among(const std::string& word, std::string_view list) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

bool is_denial(const std::string& word) {
  return word.ends_with("n't") || word.ends_with("n’t") ||
         is_among(word, " no not never none nobody nothing neither nor cannot without 不 没 ");
}

// Fillers carry no meaning of their own. They include the words with which a note speaks of the exchange.
bool is_filler(const std::string& word) {
  return is_among(word,
                  " a an the this that these those is am are was were be been being has have had do does did"
                  " will i me my mine you your yours he him his she her hers it its we us our they them their"
                  " of to in on at by for from with as and but also so which who there user assistant"
                  " name named called said says mentioned ");
}

std::string stem_of(std::string word) {
  for (const std::string_view ending : {"ing", "ed", "s", "e"}) {
    if (word.size() >= ending.size() + kShortestStem && word.ends_with(ending) && !word.ends_with("ss"))
      word.resize(word.size() - ending.size());
  }
  return word;
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text) {
  static const Regex word(
      R"([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}+(?:[.,:]\p{N}+)*|)"
      R"((?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}])+(?:['’]\p{L}+)?)");
  return word.matches(text);
}

// The full stop of a title, an initial, "p.m.", "3.50" or the German "3. Mai" ends no sentence.
std::vector<std::string_view> sentences_of(std::string_view text) {
  static const Regex sentence(
      R"((?:[^.!?。！？؟।\n]++|(?<=Mr|Mrs|Ms|Dr|St|Prof|\b\p{Lu})\.|)"
      R"((?<=\d)\.(?= (?:Januar|Februar|März|April|Mai|Ju[nl]i|August|September|Oktober|)"
      R"(November|Dezember|Stock|Etage|Klasse|Semester|Geburtstag)\b)|)"
      R"((?<=\.\p{L})\.(?= \p{Ll})|\.(?=[^\s"”*)]))++(?:[.!?。！？؟।]++["”*)]*+)?)");
  return sentence.matches(text);
}

bool is_question(std::string_view sentence) {
  static const Regex mark(R"([?？؟¿])");
  return !mark.matches(sentence).empty();
}

Gist::Gist(std::string_view sentence) {
  for (const std::string_view written : words_of(sentence)) {
    std::string word = fold_case(written);
    if (is_denial(word)) {
      denies = true;
      continue;
    }
    word.resize(std::min({word.size(), word.find('\''), word.find("’")}));
    if (is_filler(word)) continue;
    words.emplace_back(written);
    stems.push_back(stem_of(word));
  }
}

bool Gist::same_as(const Gist& other) const {
  return denies == other.denies && std::ranges::is_permutation(stems, other.stems);
}

Evidence::Evidence(std::string_view question, std::string_view answer) {
  add(question, Note::Basis::kQuestion);
  add(answer, Note::Basis::kAnswer);
}

void Evidence::add(std::string_view message, Note::Basis basis) {
  std::set<std::string> before;
  for (const std::string_view sentence : sentences_of(message)) {
    Gist gist(sentence);
    std::set<std::string> stems(gist.stems.begin(), gist.stems.end());
    all_.insert(stems.begin(), stems.end());
    if (is_question(sentence)) {  // A question states nothing.
      if (basis == Note::Basis::kQuestion) asked_.merge(stems);
      continue;
    }
    statements_.push_back(
        {std::string(trim(sentence)), basis, std::move(gist), std::exchange(before, stems)});
  }
}

void Evidence::weigh(Note& note) const {
  const Gist gist(note.text);
  note.basis = Note::Basis::kNone;
  std::vector<std::string> unheard;
  for (std::size_t i = 0; i < gist.stems.size() && unheard.size() < kMostWordsNamed; ++i) {
    if (!all_.contains(gist.stems[i])) unheard.push_back("“" + gist.words[i] + "”");
  }
  note.evidence = unheard.empty() ? "No one statement of the exchange says this."
                                  : fmt::format("The exchange never says {}.", fmt::join(unheard, ", "));

  std::ptrdiff_t best = 0;
  for (const Statement& statement : statements_) {
    const auto says = [&](const std::string& stem) {
      return std::ranges::count(statement.gist.stems, stem) > 0;
    };
    const auto implies = [&](const std::string& stem) {
      return says(stem) || statement.before.contains(stem) ||
             (statement.basis == Note::Basis::kAnswer && asked_.contains(stem));
    };
    const std::ptrdiff_t said = std::ranges::count_if(gist.stems, says);
    if (said <= best || !std::ranges::all_of(gist.stems, implies)) continue;
    best = said;
    const bool agrees = statement.gist.denies == gist.denies;
    note.basis = agrees ? statement.basis : Note::Basis::kNone;
    note.evidence = agrees ? statement.text : fmt::format("It may turn round “{}”", statement.text);
  }
}

}  // namespace seeit
