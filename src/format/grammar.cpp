#include "format/grammar.h"

#include <xgrammar/xgrammar.h>

#include "support/error.h"

// The library calls these two in place of writing to standard error.
namespace xgrammar {

[[noreturn]] void LogFatalImpl(const std::string& file, int line, const std::string& message);
void LogMessageImpl(const std::string& file, int line, int level, const std::string& message);

namespace {
thread_local std::string first_warning;
}

// NOLINTNEXTLINE(readability-identifier-naming)
void LogFatalImpl(const std::string& /*file*/, int /*line*/, const std::string& message) {
  // A failed check begins with the library's own code, in brackets.
  const std::size_t code_end = message.starts_with("Check failed") ? message.find("): ") : std::string::npos;
  const std::size_t begin = code_end == std::string::npos ? 0 : code_end + 3;
  throw seeit::Error("{:.300}", message.substr(begin, message.find_last_not_of(". \n") + 1 - begin));
}

// NOLINTNEXTLINE(readability-identifier-naming)
void LogMessageImpl(const std::string& /*file*/, int /*line*/, int /*level*/, const std::string& message) {
  if (!first_warning.empty()) return;
  first_warning = message.substr(0, message.find_first_of(";\n"));
  if (message.starts_with("Ignoring the length")) first_warning = "the length of a string cannot be held to";
}

}  // namespace xgrammar

namespace seeit {
namespace {

constexpr std::int64_t kCompilerCacheBytes = 64 << 20;

xgrammar::Grammar read_rules(const std::string& rules) {
  xgrammar::first_warning.clear();
  try {
    auto read = xgrammar::Grammar::FromStructuralTag(rules);
    if (const auto* fault = std::get_if<xgrammar::StructuralTagError>(&read))
      std::visit([](const std::runtime_error& reason) { throw Error("{}", reason.what()); }, *fault);
    if (!xgrammar::first_warning.empty()) throw Error("{}", xgrammar::first_warning);
    return std::get<xgrammar::Grammar>(std::move(read));
  } catch (const std::logic_error& fault) {
    throw Error("a number or a name in it cannot be read ({})", fault.what());
  } catch (const std::runtime_error& fault) {
    throw Error("{:.300}", fault.what());
  }
}

}  // namespace

struct GrammarMatcher::State {
  xgrammar::GrammarMatcher matcher;
};

GrammarMatcher::GrammarMatcher(std::unique_ptr<State> state) : state_(std::move(state)) {}
GrammarMatcher::GrammarMatcher(const GrammarMatcher& other)
    : state_(new State{other.state_->matcher.Fork()}) {}
GrammarMatcher::~GrammarMatcher() = default;

bool GrammarMatcher::accept(TokenId id) {
  return state_->matcher.AcceptToken(id);
}

bool GrammarMatcher::accept_text(const std::string& bytes) {
  return state_->matcher.AcceptString(bytes);
}

void GrammarMatcher::fill(std::span<std::uint32_t> mask) {
  auto words = static_cast<std::int64_t>(mask.size());
  DLTensor tensor{.data = mask.data(),
                  .device = {kDLCPU, 0},
                  .ndim = 1,
                  .dtype = xgrammar::GetBitmaskDLType(),
                  .shape = &words};
  state_->matcher.FillNextTokenBitmask(&tensor);
}

bool GrammarMatcher::is_complete() const {
  return state_->matcher.IsCompleted();
}

struct GrammarCompiler::State {
  xgrammar::GrammarCompiler compiler;
  TokenIds ends;
};

// Masks are worked out as a text first needs them, since most states of a large schema are never reached.
GrammarCompiler::GrammarCompiler(const std::vector<std::string>& tokens, const TokenIds& ends)
    : state_(new State{
          {xgrammar::TokenizerInfo(tokens, xgrammar::VocabType::RAW, static_cast<int>(tokens.size()), ends),
           /*max_threads=*/1, /*cache_enabled=*/true, kCompilerCacheBytes,
           /*enable_dynamic_compilation=*/true},
          ends}) {}

GrammarCompiler::~GrammarCompiler() = default;

GrammarMatcher GrammarCompiler::compile(const std::string& rules) const {
  const xgrammar::CompiledGrammar compiled = state_->compiler.CompileGrammar(read_rules(rules));
  return GrammarMatcher(std::make_unique<GrammarMatcher::State>(xgrammar::GrammarMatcher(compiled)));
}

void require_sound_rules(const std::string& rules) {
  read_rules(rules);
}

}  // namespace seeit
