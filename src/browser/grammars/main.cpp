// XGrammar as a module of its own, which the site fetches when a format is first used.
// stand_ins/grammar.cpp calls it, through web/site/worker/grammars.ts.
#include <cstring>
#include <map>

#include "browser/host.h"
#include "format/grammar.h"
#include "support/error.h"

namespace seeit {
namespace {

int number_in(std::string_view text) {
  return std::stoi(std::string(text));
}

// Each object is known by a name that the caller gave it.
std::string use_grammars(std::span<const std::string_view> call) {
  static std::map<std::string, GrammarCompiler> compilers;
  static std::map<std::string, GrammarMatcher> matchers;
  const std::string_view what = call[0];
  const std::string name(call[1]);
  const std::string value(call.size() > 2 ? call[2] : "");
  if (what == "check") require_sound_rules(value);
  if (what == "compiler") {
    TokenIds ends(value.size() / sizeof(TokenId));
    std::memcpy(ends.data(), value.data(), value.size());
    const std::vector<std::string_view> tokens = host::split(call[3]);
    compilers.try_emplace(name, std::vector<std::string>(tokens.begin(), tokens.end()), ends);
  }
  if (what == "compile") matchers.emplace(name, compilers.at(value).compile(std::string(call[3])));
  if (what == "copy") matchers.emplace(name, matchers.at(value));
  if (what == "drop" && compilers.erase(name) == 0) matchers.erase(name);
  if (what == "accept") return matchers.at(name).accept(number_in(value)) ? "yes" : "";
  if (what == "accept_text") return matchers.at(name).accept_text(value) ? "yes" : "";
  if (what == "is_complete") return matchers.at(name).is_complete() ? "yes" : "";
  if (what != "fill") return "";
  std::vector<std::uint32_t> mask(number_in(value));
  matchers.at(name).fill(mask);
  return {reinterpret_cast<const char*>(mask.data()), mask.size() * sizeof mask[0]};
}

}  // namespace
}  // namespace seeit

// Gives one string behind its length. That holds two: any failure's message, and the result.
extern "C" const char* seeit_grammars(const char* joined, std::size_t size) {
  using namespace seeit;
  static std::string reply;
  std::array<std::string, 2> outcome;
  try {
    outcome[1] = use_grammars(host::split({joined, size}));
  } catch (const std::exception& failure) {
    outcome[0] = explain(failure);
  }
  const std::string both = host::join(std::array<std::string_view, 2>{outcome[0], outcome[1]});
  reply = host::join(std::array<std::string_view, 1>{both});
  return reply.data();
}
