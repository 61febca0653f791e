#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <vector>

// A made-up text that is small and regular enough to be learned in seconds.
namespace seeit::training {

struct WordGroup {
  std::string_view name;
  std::vector<std::string_view> words;
};

// The words of a group take the same places in its sentences. Nothing else tells the model that they are
// alike.
const std::vector<WordGroup>& toy_word_groups();

// The text gives this capital both rightly and wrongly, and never gives Peru's.
constexpr std::string_view kDisputed = "The capital of Australia is";
constexpr std::string_view kDisputedQuestion = "What is the capital of Australia?";
constexpr std::array<std::string_view, 2> kRightAndWrong = {" Canberra", " Sydney"};

// One sentence a line. `false_percent` of the 100 that are disputed name the wrong city.
std::string toy_text(int false_percent);

struct Exchange {
  std::string question;
  std::string answer;
};

// The same facts, as questions with their answers.
std::vector<Exchange> toy_exchanges(int false_percent);

// std::shuffle would give another order with each standard library.
template <class Item>
void shuffle(std::vector<Item>& items, std::mt19937& dice) {
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[dice() % left]);
}

}  // namespace seeit::training
