// Stands in for XGrammar. grammars/main.cpp does the work.
#include "format/grammar.h"

#include <cstring>

#include "browser/host.h"
#include "support/error.h"

namespace seeit {
namespace {

// An object in the other module.
struct RemoteGrammarObject {
  RemoteGrammarObject() {
    static int last = 0;
    name = std::to_string(++last);
  }
  RemoteGrammarObject(const RemoteGrammarObject&) = delete;
  ~RemoteGrammarObject() {
    try {
      ask("drop");
    } catch (const Error&) {
      return;  // The module could not be fetched, so it holds nothing.
    }
  }

  template <class... Arguments>
  std::string ask(std::string_view what, const Arguments&... arguments) const {
    return host::ask("grammars", what, name, arguments...).at(0);
  }

  std::string name;
};

}  // namespace

struct GrammarMatcher::State : RemoteGrammarObject {};
struct GrammarCompiler::State : RemoteGrammarObject {};

GrammarMatcher::GrammarMatcher(std::unique_ptr<State> state) : state_(std::move(state)) {}
GrammarMatcher::~GrammarMatcher() = default;

GrammarMatcher::GrammarMatcher(const GrammarMatcher& other) : state_(std::make_unique<State>()) {
  state_->ask("copy", other.state_->name);
}

bool GrammarMatcher::accept(TokenId id) {
  return !state_->ask("accept", std::to_string(id)).empty();
}

bool GrammarMatcher::accept_text(const std::string& bytes) {
  return !state_->ask("accept_text", bytes).empty();
}

void GrammarMatcher::fill(std::span<std::uint32_t> mask) {
  std::memcpy(mask.data(), state_->ask("fill", std::to_string(mask.size())).data(), mask.size_bytes());
}

bool GrammarMatcher::is_complete() const {
  return !state_->ask("is_complete").empty();
}

GrammarCompiler::GrammarCompiler(const std::vector<std::string>& tokens, const TokenIds& ends)
    : state_(std::make_unique<State>()) {
  state_->ask("compiler",
              std::string_view(reinterpret_cast<const char*>(ends.data()), ends.size() * sizeof(TokenId)),
              host::join(std::vector<std::string_view>(tokens.begin(), tokens.end())));
}

GrammarCompiler::~GrammarCompiler() = default;

GrammarMatcher GrammarCompiler::compile(const std::string& rules) const {
  auto matcher = std::make_unique<GrammarMatcher::State>();
  matcher->ask("compile", state_->name, rules);
  return GrammarMatcher(std::move(matcher));
}

void require_sound_rules(const std::string& rules) {
  RemoteGrammarObject().ask("check", rules);
}

}  // namespace seeit
