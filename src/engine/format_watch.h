#pragma once

#include <memory>
#include <optional>
#include <span>

#include "format/grammar.h"
#include "format/tools.h"
#include "sampling/stage.h"
#include "support/recent.h"

namespace seeit {

class Engine;

// A format, made ready for one model's vocabulary.
struct Format {
  GrammarMatcher at_start;
  TokenIds ends;
  TokenIds blanks;     // They hold only spaces and line breaks.
  TokenMask wordless;  // A grammar has no say about these: special tokens, and the marks of reasoning.
};

// Making a format ready reads the whole vocabulary, so the latest are kept. Any thread may call it.
class FormatCache {
 public:
  // Null if the answer has no format and no tools. Every call must pass the same engine.
  std::shared_ptr<const Format> get(const Dials& dials, const ToolOffer& tools, const Engine& engine);

 private:
  struct Words {
    GrammarCompiler compiler;
    TokenIds ends;
    TokenIds blanks;
    TokenMask wordless;
  };
  static std::shared_ptr<const Words> words_of(const Engine& engine, const CallStyle* style);

  Recent<const CallStyle*, const Words> words_{2};
  Recent<std::pair<Dials, ToolOffer>, const Format> formats_{8};
};

// Null without tools. Throws if the model cannot call any.
const CallStyle* call_style_for(const ToolOffer& tools, const Engine& engine);

// Follows an answer's tokens, and says which may come next. A model that reasons does so freely first.
class FormatWatch {
 public:
  // The format begins with the `prefill`. Throws if that does not fit it.
  FormatWatch(std::shared_ptr<const Format> format, const Engine& engine, std::span<const TokenId> prompt,
              const std::string& prefill);

  // A token that is not allowed, which only a hand can pick, ends the format's hold.
  void add(TokenId id);
  // It is empty once that has happened.
  TokenMask mask();
  bool is_broken() const { return phase_ == Phase::kBroken; }
  bool is_met() const;

 private:
  enum class Phase : std::uint8_t { kMayReason, kReasoning, kJustReasoned, kAnswering, kEnded, kBroken };

  bool is_end(TokenId id) const { return std::ranges::count(format_->ends, id) > 0; }

  std::shared_ptr<const Format> format_;
  GrammarMatcher matcher_;
  Phase phase_ = Phase::kAnswering;
  TokenId opens_ = -1;  // The marks of its reasoning.
  TokenId closes_ = -1;
};

}  // namespace seeit
