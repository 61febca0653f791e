#include "text/gguf_word_rules.h"

#include <map>

#include "text/tokenizer_file.h"

namespace seeit {
namespace {

// llama.cpp folds the case of ASCII letters alone.
constexpr std::string_view kContraction = "'(?:[sStTmMdD]|[rRvV][eE]|[lL][lL])";
constexpr std::string_view kLead = R"([^\r\n\p{L}\p{N}]?)";

std::string words_then_the_rest(std::string_view words, int digits, std::string_view after_marks) {
  return fmt::format(R"({}|\p{{N}}{{1,{}}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n{}]*|\s*[\r\n]+|\s+(?!\S)|\s+)", words,
                     digits, after_marks);
}

std::string whole_words(int digits) {
  return words_then_the_rest(fmt::format(R"({}|{}\p{{L}}+)", kContraction, kLead), digits, "");
}

// Patterns that cut camelCase in two. To llama.cpp, a letter outside ASCII is both a capital and a small one.
std::string words_by_case(int digits, std::string_view ending) {
  return words_then_the_rest(
      fmt::format("{0}{1}*{2}+{3}|{0}{1}+{2}*{3}", kLead, R"([^\P{L}a-z])", R"([^\P{L}A-Z])", ending), digits,
      "/");
}

std::map<std::string, WordRule> all_rules() {
  const std::string gpt2(kGpt2Words);
  std::map<std::string, WordRule> rules;
  const auto add = [&](std::initializer_list<const char*> names, const WordRule& rule) {
    for (const char* name : names) rules[name] = rule;
  };
  add({"gpt-2", "phi-2", "mpt", "olmo", "granite-docling"}, {{gpt2}});
  add({"smollm", "starcoder", "refact", "command-r", "codeshell", "exaone", "minerva-7b"},
      {{R"(\p{N})", gpt2}});
  add({"qwen2", "deepseek-r1-qwen", "stablelm2", "megrez"}, {{whole_words(1)}});
  // Here an accent or a vowel sign counts as a letter.
  add({"qwen35"},
      {{fmt::format(
          R"({}|{}[\p{{L}}\p{{M}}]+|\p{{N}}| ?[^\s\p{{L}}\p{{M}}\p{{N}}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)",
          kContraction, kLead)}});
  add({"dbrx", "smaug-bpe"}, {{whole_words(3)}});
  add({"llama-bpe", "llama3", "llama-v3", "falcon3", "pixtral", "lfm2"}, {{whole_words(3)}, true, true});
  add({"tekken"}, {{words_by_case(1, "")}, true, true});
  add({"gpt-4o"}, {{words_by_case(3, fmt::format("(?:{})?", kContraction))}});
  add({"default"}, {{R"([\p{P}$+<=>^~|]+)", gpt2, R"(\p{N}+)", "[0-9]{3}"}});
  return rules;
}

}  // namespace

const WordRule* find_word_rule(const std::string& name) {
  static const std::map<std::string, WordRule> rules = all_rules();
  const auto found = rules.find(name);
  return found == rules.end() ? nullptr : &found->second;
}

}  // namespace seeit
