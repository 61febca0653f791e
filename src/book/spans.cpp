#include "book/spans.h"

#include <algorithm>

namespace seeit {
namespace {

// Unicode sets this character aside for a program's internal use.
constexpr std::string_view kMark = "\uFDD2";
constexpr std::size_t kMostStrippedBytes = 256;

// A template writes the tools in its own way, so their text is not looked for.
std::string_view core_of(const Piece& piece) {
  return piece.kind == PartKind::kTools ? std::string_view() : trim(piece.text);
}

// Marks each piece's first visible character, and finds where the template puts the marks. A search for the
// text itself would find a message that says "user" in the template's own words. The result is empty if the
// marks changed what the template wrote.
std::vector<std::size_t> marked_starts(std::span<const Piece> pieces, bool thinking, std::string_view prompt,
                                       const ModelText& model) {
  std::vector<std::string> texts;
  texts.reserve(pieces.size());
  std::vector<Piece> marked(pieces.begin(), pieces.end());
  for (Piece& piece : marked) {
    const std::string_view core = core_of(piece);
    if (!core.empty())
      piece.text = texts.emplace_back(piece.text).insert(core.data() - piece.text.data(), kMark);
  }
  const std::string written = model.chat_template->write(chat_of(marked, {}, thinking), model.tokenizer);

  std::vector<std::size_t> starts;
  std::string unmarked;
  std::size_t from = 0;
  for (std::size_t mark = 0; (mark = written.find(kMark, from)) != std::string::npos;
       from = mark + kMark.size())
    starts.push_back(unmarked.append(written, from, mark - from).size());
  if (unmarked.append(written, from) != prompt || starts.size() != texts.size()) starts.clear();
  return starts;
}

// Moves the spans to where they stand once the tokenizer has normalised the text.
std::string normalize_with(std::vector<ByteRange>& spans, std::string_view text,
                           const Vocabulary& tokenizer) {
  std::string result;
  std::size_t done = 0;
  const auto through = [&](std::size_t end) {
    const std::size_t begin = std::exchange(done, end);
    return result.append(tokenizer.normalized(text.substr(begin, end - begin))).size();
  };
  for (ByteRange& span : spans) span = {through(span.begin), through(span.end)};
  through(text.size());
  return result;
}

}  // namespace

std::vector<ByteRange> find_spans(std::span<const Piece> pieces, bool thinking, std::string_view prompt,
                                  const ModelText& model) {
  const std::vector<std::size_t> starts = marked_starts(pieces, thinking, prompt, model);
  auto start = starts.begin();
  std::vector<ByteRange> spans;
  std::size_t end = 0;
  for (const Piece& piece : pieces) {
    const std::string_view core = core_of(piece);
    const std::size_t from = core.empty() || start == starts.end() ? end : std::max(end, *start++);
    const std::size_t found = core.empty() ? std::string_view::npos : prompt.find(core, from);
    if (found == std::string_view::npos) {  // The template rewrote it, so its tokens are the template's.
      spans.push_back({end, end});
      continue;
    }
    // The spaces around a piece count as its own, unless the template trimmed them.
    const std::size_t lead = core.data() - piece.text.data();
    const bool whole = found >= end + lead && prompt.substr(found - lead).starts_with(piece.text);
    spans.push_back(whole ? ByteRange{found - lead, found - lead + piece.text.size()}
                          : ByteRange{found, found + core.size()});
    end = spans.back().end;
  }
  return spans;
}

std::vector<std::size_t> span_of_each_token(const Prompt& prompt, std::vector<ByteRange> spans,
                                            const Vocabulary& tokenizer) {
  const std::string normalized = normalize_with(spans, prompt.text, tokenizer);
  const std::string_view text = normalized;
  std::vector<std::size_t> found;
  found.reserve(prompt.ids.size());
  std::size_t at = 0;
  std::size_t span = 0;
  for (const TokenId id : prompt.ids) {
    std::string_view bytes = tokenizer.bytes(id);
    if (!text.substr(at).starts_with(bytes)) {  // The tokenizer added or stripped spaces here.
      bytes = trim(bytes);
      const std::size_t skipped = text.substr(at, kMostStrippedBytes + bytes.size()).find(bytes);
      if (skipped != std::string_view::npos) at += skipped;
    }
    while (span < spans.size() && (spans[span].end <= at || spans[span].begin == spans[span].end)) ++span;
    at = std::min(at + bytes.size(), text.size());
    found.push_back(span < spans.size() && spans[span].begin < at ? span : spans.size());
  }
  return found;
}

}  // namespace seeit
