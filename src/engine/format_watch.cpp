#include "engine/format_watch.h"

#include "engine/engine.h"
#include "engine/transcript.h"
#include "format/rules.h"

namespace seeit {
namespace {

void set_bit(TokenMask& mask, TokenId id, bool allowed) {
  const std::uint32_t bit = 1U << id % 32;
  mask.at(id / 32) = allowed ? mask[id / 32] | bit : mask[id / 32] & ~bit;
}

bool is_reasoning_mark(std::string_view bytes) {
  return std::ranges::any_of(kReasoningMarks, [&](const ReasoningMarks& marks) {
    return marks.open == bytes || marks.close == bytes;
  });
}

}  // namespace

const CallStyle* call_style_for(const ToolOffer& tools, const Engine& engine) {
  if (tools.list.empty()) return nullptr;
  if (engine.chat_template() == nullptr)
    throw Error("Tools need a chat template, and this base model has none.");
  return &engine.chat_template()->require_call_style();
}

std::shared_ptr<const FormatCache::Words> FormatCache::words_of(const Engine& engine,
                                                                const CallStyle* style) {
  const ModelInfo& info = engine.info();
  std::vector<std::string> tokens(info.vocabulary);
  TokenIds ends = info.end_tokens;
  TokenIds blanks;
  TokenMask wordless((tokens.size() + 31) / 32);
  for (TokenId id = 0; id < info.vocabulary; ++id) {
    const std::string_view bytes = engine.tokenizer().bytes(id);
    const bool is_special =
        engine.tokenizer().is_special(id) && (style == nullptr || !style->has_mark(bytes));
    if (bytes.empty() || is_special || is_reasoning_mark(bytes)) {
      set_bit(wordless, id, true);
      if (is_special && !info.abilities.lists_end_tokens && !is_reasoning_mark(bytes)) ends.push_back(id);
      continue;
    }
    tokens[id] = bytes;
    if (trim(bytes).empty()) blanks.push_back(id);
  }
  if (ends.empty()) throw Error("This model has no end token, so it could never finish a format.");
  return std::shared_ptr<const Words>(
      new Words{{tokens, ends}, ends, std::move(blanks), std::move(wordless)});
}

std::shared_ptr<const Format> FormatCache::get(const Dials& dials, const ToolOffer& tools,
                                               const Engine& engine) {
  if (!dials.has_format() && tools.list.empty()) return nullptr;
  const Dials format{
      .schema = dials.schema, .grammar = dials.grammar, .regex = dials.regex, .choices = dials.choices};
  return formats_.find_or_add({format, tools}, [&] {
    const CallStyle* style = call_style_for(tools, engine);
    const std::string rules = rules_for(format, tools, style);
    const auto words = words_.find_or_add(style, [&] { return words_of(engine, style); });
    return std::make_shared<Format>(
        Format{words->compiler.compile(rules), words->ends, words->blanks, words->wordless});
  });
}

FormatWatch::FormatWatch(std::shared_ptr<const Format> format, const Engine& engine,
                         std::span<const TokenId> prompt, const std::string& prefill)
    : format_(std::move(format)), matcher_(format_->at_start) {
  const Vocabulary& tokenizer = engine.tokenizer();
  const std::string_view last = last_words_of(prompt, tokenizer);
  bool prefill_is_reasoning = false;
  for (const ReasoningMarks& marks : kReasoningMarks) {
    const auto [opens, closes] = std::pair(tokenizer.find(marks.open), tokenizer.find(marks.close));
    if (!opens || !closes) continue;
    const ChatTemplate* chat = engine.chat_template();
    const bool can_reason = engine.info().thinks || (chat != nullptr && chat->mentions(marks.open));
    prefill_is_reasoning = last == marks.open || last == marks.close;
    if (last == marks.open) phase_ = Phase::kReasoning;
    if (can_reason && !prefill_is_reasoning && prefill.empty()) phase_ = Phase::kMayReason;
    std::tie(opens_, closes_) = std::pair(*opens, *closes);
    break;
  }
  if (!prefill.empty() && !prefill_is_reasoning && !matcher_.accept_text(prefill))
    throw Error("The answer's start, {}, does not fit the format.", excerpt(prefill));
}

void FormatWatch::add(TokenId id) {
  if (phase_ == Phase::kMayReason && id == opens_) {
    phase_ = Phase::kReasoning;
  } else if (phase_ == Phase::kReasoning) {
    if (id == closes_) phase_ = Phase::kJustReasoned;
  } else if (phase_ == Phase::kJustReasoned && std::ranges::count(format_->blanks, id) > 0) {
    phase_ = Phase::kAnswering;  // A blank line after the reasoning is no part of the answer.
  } else if (phase_ == Phase::kEnded || phase_ == Phase::kBroken) {
    phase_ = Phase::kBroken;
  } else if (is_end(id)) {
    phase_ = matcher_.is_complete() ? Phase::kEnded : Phase::kBroken;
  } else {
    const bool has_words = id / 32 < std::ssize(format_->wordless) && !allows(format_->wordless, id);
    phase_ = has_words && matcher_.accept(id) ? Phase::kAnswering : Phase::kBroken;
  }
}

TokenMask FormatWatch::mask() {
  if (phase_ == Phase::kEnded || phase_ == Phase::kBroken) return {};
  TokenMask mask(format_->wordless.size(), UINT32_MAX);
  if (phase_ == Phase::kReasoning) {
    for (const TokenId id : format_->ends) set_bit(mask, id, false);
    return mask;
  }
  matcher_.fill(mask);
  if (phase_ == Phase::kMayReason) set_bit(mask, opens_, true);
  if (phase_ == Phase::kJustReasoned) {
    for (const TokenId id : format_->blanks) set_bit(mask, id, true);
  }
  return mask;
}

bool FormatWatch::is_met() const {
  return phase_ == Phase::kEnded || (phase_ == Phase::kAnswering && matcher_.is_complete());
}

}  // namespace seeit
