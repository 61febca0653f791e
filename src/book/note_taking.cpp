#include "book/note_taking.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "book/evidence.h"
#include "book/statements/statements.h"
#include "support/error.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Both instructions quote the message, or a small model would note the first exchange of a chat again and
// again. They give no examples, because it would copy their facts in place of the real ones.
constexpr const char* kCopyFacts = "Copy each fact from this message, word for word, one a line: \"{}\"";
constexpr const char* kListStoryFacts =
    "My last message was: \"{}\"\nList the key facts from it and your answer, one short sentence a line.";
constexpr std::size_t kQuotedBytes = 400;
constexpr const char* kBullet = "-";
constexpr int kMaxNoteTokens = 64;
constexpr int kSpareTokensPerLine = 4;
constexpr std::size_t kMaxNotesPerTrip = 4;
constexpr std::size_t kNotesCheckedForRepeats = 200;

struct Instruction {
  std::string text;
  Dials dials;
};

// Outside a roleplay the model gets just enough tokens to copy the statements. With more, it would invent.
Instruction instruction_for(const Book& book, const Vocabulary& tokenizer) {
  const std::string_view message = whole_characters(book.question.text, kQuotedBytes);
  if (book.setup.play)
    return {fmt::format(kListStoryFacts, message), {.max_tokens = kMaxNoteTokens, .stop = {"\n\n"}}};
  const std::vector<std::string_view> statements = statements_in(book.question.text);
  const std::string joined = fmt::format("{}", fmt::join(statements, " "));
  const std::string_view quoted = whole_characters(joined, kQuotedBytes);
  const auto needed =
      std::ssize(tokenizer.encode(quoted)) + kSpareTokensPerLine * (std::ssize(statements) + 1);
  return {fmt::format(kCopyFacts, statements.empty() ? message : quoted),
          {.max_tokens = static_cast<int>(std::min<std::ptrdiff_t>(needed, kMaxNoteTokens)),
           .stop = {statements.size() > 1 ? "\n\n" : "\n"}}};
}

// Gives the items of the reply's list, without one that was cut off or that only echoes the instruction.
std::vector<std::string> items_of(const Ending& reply) {
  static const Regex echo("(?i)last message|word for word");
  static const Regex item(R"((?m)^[ \t]*(?:(?:[-*•]|\d+[.)])[ \t]*)+(?=\S))");
  const std::string text = kBullet + reply.text;
  std::vector<std::string> items;
  for (const std::string_view bullet : item.matches(text)) {
    const std::size_t begin = bullet.data() - text.data() + bullet.size();
    const std::size_t end = text.find('\n', begin);
    const std::string_view line = std::string_view(text).substr(begin, end - begin);
    const bool cut_off = reply.stop == Stop::kLength && end == std::string::npos;
    if (!cut_off && echo.matches(line).empty()) items.emplace_back(trim(line));
  }
  return items;
}

std::vector<Note> weighed_lines(const Ending& reply, const Evidence& evidence,
                                std::span<const Note> earlier) {
  std::vector<Gist> known;
  for (const Note& note : earlier) {
    if (!note.flagged()) known.emplace_back(note.text);
  }
  std::vector<Note> lines;
  for (const std::string& item : items_of(reply)) {
    // A model often copies several sentences into one item, and each has its own evidence.
    for (const std::string_view sentence : sentences_of(item)) {
      const Gist gist(sentence);
      const auto repeats = [&](const Gist& other) { return gist.same_as(other); };
      if (gist.stems.empty() || sentence.ends_with(':') || std::ranges::any_of(known, repeats)) continue;
      known.push_back(gist);
      evidence.weigh(lines.emplace_back(Note{.text = std::string(trim(sentence))}));
    }
  }
  return lines;
}

// The note is the user's sentence and never the model's line, because a line can have all the right words and
// still be false: "I live in Porto" for "My sister lives in Porto".
std::vector<Note> pick_statements(std::vector<std::string_view> statements, std::span<const Note> lines,
                                  std::span<const Note> earlier) {
  std::set<std::string> known;
  for (const Note& note : earlier) {
    if (!note.flagged()) known.insert(fold_case(note.text));
  }
  std::erase_if(statements, [&](std::string_view text) { return !known.insert(fold_case(text)).second; });
  std::ranges::stable_partition(statements, [&](std::string_view text) {
    return std::ranges::any_of(lines, [&](const Note& line) { return line.evidence == text; });
  });
  statements.resize(std::min(statements.size(), kMaxNotesPerTrip));
  // Restore the message's order, so that "He is called Biscuit" follows "I have a dog".
  std::ranges::sort(statements, {}, [](std::string_view text) { return text.data(); });

  std::vector<Note> notes;
  notes.reserve(statements.size());
  for (const std::string_view text : statements)
    notes.push_back(
        {.text = std::string(text), .basis = Note::Basis::kQuestion, .evidence = std::string(text)});
  return notes;
}

}  // namespace

Request note_request(Book book, const std::string& answer, int context, const ModelText& model) {
  const int earlier_messages = static_cast<int>(book.history.size());
  book.history.insert(book.history.end(), {{"user", book.question.text}, {"assistant", answer}});
  const Instruction instruction = instruction_for(book, model.tokenizer);
  book.question = {.text = instruction.text, .system = book.question.system};
  if (!model.takes_prefill) book.question.text += fmt::format(" Start each with \"{}\".", kBullet);
  for (const PartDefinition& part : part_table()) {
    if (part.optional && book.setup[part.kind].late) book.window.drop(part.kind);
  }
  book.setup[PartKind::kPrefill].text.clear();
  // R1's template opens its reasoning whatever we ask, and the notes must not be part of that.
  const bool reasons =
      trim(prompt_for(book, {.dropped_messages = earlier_messages + 2}, model).text).ends_with("<think>");
  if (model.takes_prefill)
    book.setup[PartKind::kPrefill].text = fmt::format("{}{}", reasons ? "</think>\n\n" : "", kBullet);

  Request request{.prompt = prompt_for(book, book.window, model).ids,
                  .dials = instruction.dials,
                  .leash = {.reasoning_tokens = 0}};
  const auto fits = [&] { return std::ssize(request.prompt) + request.dials.max_tokens <= context; };
  if (!fits()) {
    book.window.dropped_messages = earlier_messages;
    request.prompt = prompt_for(book, book.window, model).ids;
  }
  if (!fits()) throw Error("The exchange fills the model's context, and leaves no room for taking notes.");
  return request;
}

std::vector<Note> notes_from(const Ending& reply, std::string_view question, std::string_view answer,
                             std::span<const Note> earlier, bool roleplay) {
  earlier = earlier.last(std::min(earlier.size(), kNotesCheckedForRepeats));
  const std::vector<std::string_view> statements = statements_in(question);
  if (statements.empty() && !roleplay) return {};
  const std::vector<Note> lines = weighed_lines(reply, Evidence(question, answer), earlier);

  std::vector<Note> notes = pick_statements(statements, lines, earlier);
  for (Note line : lines) {
    const auto copies = [&](std::string_view text) { return Gist(text).same_as(Gist(line.text)); };
    if (line.basis == Note::Basis::kQuestion || std::ranges::any_of(statements, copies)) continue;
    if (line.basis == Note::Basis::kAnswer && !roleplay) {
      line.basis = Note::Basis::kNone;
      line.evidence = fmt::format("Only the model says this: “{}”", line.evidence);
    }
    notes.push_back(std::move(line));
  }
  std::ranges::stable_partition(notes, [](const Note& note) { return !note.flagged(); });
  notes.resize(std::min(notes.size(), kMaxNotesPerTrip));
  return notes;
}

}  // namespace seeit
