#include "engine/served/served_format.h"

#include "engine/transcript.h"
#include "format/rules.h"

namespace seeit {
namespace {

const GrammarCompiler& compiler_for_texts() {
  static const auto& compiler = *new GrammarCompiler({"", "a"}, {0});
  return compiler;
}

}  // namespace

void require_served_format(const Request& request, const Adapter& adapter) {
  const bool has_tools = !request.tools.list.empty();
  if ((!request.dials.has_format() && !has_tools) || request.ends_after_forced) return;
  const ModelInfo& info = adapter.info;
  rules_for(request.dials, request.tools, has_tools ? &adapter.chat_template->require_call_style() : nullptr);
  adapter.request({.tokens = request.prompt, .dials = request.dials, .tools = request.tools});
  if (!request.written.empty() || !request.forced.empty() || !request.prefill.empty())
    throw Error("{} cannot take up a format or tools in the middle of an answer. Ask again instead.",
                info.abilities.label);
  const std::string_view last = last_words_of(request.prompt, adapter.vocabulary());
  const bool may_reason =
      std::ranges::any_of(kReasoningMarks, [&](const auto& marks) { return marks.open == last; }) ||
      (info.thinks && std::ranges::count(kReasoningMarks, last, &ReasoningMarks::close) == 0);
  const bool holds_from_the_start =
      request.dials.has_format() || request.tools.use.choice == ToolUse::Choice::kRequired;
  if (may_reason && holds_from_the_start && info.abilities.own_tokens)
    throw Error("{} would hold the reasoning to the format too. Switch thinking off.", info.abilities.label);
}

ServedFormatWatch::ServedFormatWatch(const Request& request, const CallStyle* style)
    : matcher_(compiler_for_texts().compile(rules_for(request.dials, request.tools, style))) {}

void ServedFormatWatch::add(Token& token, const Vocabulary& vocabulary) {
  if (!agrees_ || token.part == Token::Part::kReasoning) return;
  const auto fits = [&](TokenId id, GrammarMatcher& matcher) {
    return vocabulary.is_special(id) ? matcher.is_complete()
                                     : matcher.accept_text(std::string(vocabulary.bytes(id)));
  };
  for (const auto* guesses : {&token.top, &token.more}) {
    for (const Guess& guess : *guesses) {
      if (GrammarMatcher trial = matcher_; !fits(guess.id, trial)) token.unfit.push_back(guess.id);
    }
  }
  agrees_ =
      token.part == Token::Part::kMarker || matcher_.accept_text(std::string(vocabulary.bytes(token.id)));
  if (!agrees_ || std::ranges::count(token.unfit, token.id) > 0) token.unfit.clear();
  if (agrees_) token.allowed = kUnknown;
}

}  // namespace seeit
