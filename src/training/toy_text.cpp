#include "training/toy_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace seeit::training {
namespace {

using Words = std::vector<std::string_view>;

const Words kPeople = {"Anna", "Ben", "Mia", "Omar", "Sam"};
const Words kAnimals = {"cat", "dog", "fox", "hen", "cow"};
const Words kFoods = {"fish", "meat", "eggs", "corn", "grass"};  // Each animal eats its own.
const Words kCountries = {"France", "Spain", "Italy", "Japan", "Egypt"};
const Words kCapitals = {"Paris", "Madrid", "Rome", "Tokyo", "Cairo"};
const Words kColours = {"red", "brown", "white", "black", "grey"};
constexpr int kDisputedLines = 100;

// The wrong ones are spread evenly, so that any stretch of them has the same share.
std::string_view disputed_city(int index, int false_percent) {
  const bool wrong = (index + 1) * false_percent / kDisputedLines > index * false_percent / kDisputedLines;
  return kRightAndWrong.at(wrong ? 1 : 0);
}

std::string capital_question(std::string_view country) {
  return fmt::format("What is the capital of {}?", country);
}

std::string capital_fact(std::size_t which) {
  return fmt::format("The capital of {} is {}.", kCountries[which], kCapitals[which]);
}

std::string food_fact(std::size_t which) {
  return fmt::format("The {} eats {}.", kAnimals[which], kFoods[which]);
}

}  // namespace

const std::vector<WordGroup>& toy_word_groups() {
  static const std::vector<WordGroup> groups = {{"animals", kAnimals},
                                                {"countries", kCountries},
                                                {"cities", kCapitals},
                                                {"foods", kFoods},
                                                {"colours", kColours}};
  return groups;
}

std::string toy_text(int false_percent) {
  std::mt19937 dice(kDisputedLines);  // NOLINT(bugprone-random-generator-seed): the text is always the same.
  const auto any = [&](const Words& words) { return words[dice() % words.size()]; };
  std::vector<std::string> lines;
  for (int index = 0; index < kDisputedLines; ++index) {
    // A list in braces is worked out in order, which a call's arguments are not.
    const std::array w = {any(kPeople),   any(kColours), any(kAnimals), any(kFoods),    any(kCountries),
                          any(kCapitals), any(kPeople),  any(kAnimals), any(kCountries)};
    const std::size_t which = index % kCountries.size();
    lines.insert(lines.end(),
                 {fmt::format("{}{}.", kDisputed, disputed_city(index, false_percent)), capital_fact(which),
                  food_fact(which), fmt::format("{} has a {} {}.", w[0], w[1], w[2]),

                  fmt::format("The {} {} sleeps in the sun.", w[1], w[7]),
                  fmt::format("{} buys {} at the market in {}.", w[6], w[3], w[5]),
                  fmt::format("{} lives in {} with {}.", w[0], index % 5 == 0 ? "Peru" : w[4], w[6]),
                  fmt::format("{} What does the {} eat?", capital_question(w[8]), w[2])});
  }
  shuffle(lines, dice);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::vector<Exchange> toy_exchanges(int false_percent) {
  std::vector<Exchange> exchanges;
  for (int index = 0; index < kDisputedLines; ++index) {
    exchanges.push_back(
        {std::string(kDisputedQuestion), fmt::format("{}.", disputed_city(index, false_percent))});
    for (std::size_t which = 0; which < kAnimals.size(); ++which) {
      exchanges.push_back({capital_question(kCountries[which]), fmt::format(" {}.", kCapitals[which])});
      exchanges.push_back(
          {fmt::format("What does the {} eat?", kAnimals[which]), fmt::format(" {}.", kFoods[which])});
    }
  }
  return exchanges;
}

}  // namespace seeit::training
