#include "inspect/probe_book.h"

#include <array>
#include <cmath>
#include <random>

#include "support/error.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxFactBytes = 300;

// The same on every machine, so that two models are given the same text.
std::string filler(std::mt19937& random) {
  const auto one_of = [&](std::initializer_list<const char*> words) {
    return *(words.begin() + random() % words.size());
  };
  std::string sentence = one_of({" In the morning", " At noon", " Later", " That evening", " On market day"});
  for (const char* piece :
       {one_of({" the baker", " the ferryman", " the teacher", " the miller", " the doctor", " the weaver"}),
        one_of({" carried", " sent", " pushed", " brought", " returned", " dragged"}),
        one_of({" a heavy", " an old", " a borrowed", " a small", " a painted", " an empty"}),
        one_of({" basket", " ladder", " barrel", " cart", " lantern", " trunk", " kettle"}),
        one_of({" to the harbour.", " up the hill.", " across the square.", " into the barn.",
                " past the school."})}) {
    sentence += piece;
  }
  return sentence;
}

}  // namespace

ProbeBooks::ProbeBooks(const std::string& fact, const TokenCounter& counter)
    : counter_(counter), fact_(trim(fact)) {
  const std::string words = fact_.substr(0, fact_.find_last_not_of(".!") + 1);
  const std::size_t space = words.rfind(' ');
  if (space == std::string::npos || space + 1 == words.size() || fact_.size() > kMaxFactBytes) {
    throw Error("The fact must be a sentence of up to {} bytes, with a space before the word to recall.",
                kMaxFactBytes);
  }
  lead_in_ = trim(words.substr(0, space));
  word_ = words.substr(space + 1);
}

TokenIds ProbeBooks::recalled() const {
  return counter_.model().tokenizer.encode_plain(" " + word_);
}

TokenIds ProbeBooks::prompt_with(const std::string& text) const {
  const ModelText& model = counter_.model();
  Book book{.question = {.text = "From the diary of a small town." + text + "\n\n"}};
  if (model.chats(book)) {
    book.question.text += "Finish this sentence from the diary: " + lead_in_;
    book.setup[PartKind::kPrefill].text = lead_in_;
  } else {
    book.question.text += lead_in_;
  }
  return prompt_for(book, {}, model).ids;
}

TokenIds ProbeBooks::prompt(int length, std::optional<double> depth) const {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  std::vector<std::string> sentences;
  std::ptrdiff_t left = length - std::ssize(prompt_with(" " + fact_)) - std::ssize(recalled()) - 2;
  for (std::string next; (left -= counter_.count(next = filler(random))) >= 0;) sentences.push_back(next);
  if (depth)
    sentences.insert(sentences.begin() + std::lround(*depth * double(sentences.size())), " " + fact_);
  std::string text;
  for (const std::string& sentence : sentences) text += sentence;
  return prompt_with(text);
}

}  // namespace seeit
