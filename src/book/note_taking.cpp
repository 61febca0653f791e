#include "book/note_taking.h"

#include <algorithm>

#include "book/evidence.h"
#include "support/error.h"
#include "text/regex.h"

namespace seeit {
namespace {

// Without the quotation, a small model notes the first exchange of a chat again and again. Examples would
// not help: it copies their facts in place of the real ones.
constexpr const char* kInstruction =
    "My last message was: \"{}\"\nList the key facts from it and your answer, one short sentence a line.";
constexpr std::string_view kEchoOfIt = "last message";
constexpr std::size_t kQuotedBytes = 400;
constexpr const char* kBullet = "-";
constexpr int kMaxNoteTokens = 64;
constexpr std::size_t kMaxNotesPerTrip = 4;
constexpr std::size_t kNotesCheckedForRepeats = 200;

std::vector<std::string> items_of(const Ending& reply) {
  static const Regex item(R"((?m)^[ \t]*(?:(?:[-*•]|\d+[.)])[ \t]*)+\K\S.*)");
  const std::string text = kBullet + reply.text;
  std::vector<std::string> items;
  item.split(text, [&](std::string_view line, bool matched) {
    const bool cut_off =
        reply.stop == Stop::kLength && line.data() + line.size() == text.data() + text.size();
    if (matched && !cut_off && line.find(kEchoOfIt) == std::string_view::npos) items.emplace_back(trim(line));
  });
  return items;
}

}  // namespace

Request note_request(Book book, const std::string& answer, int context, const ModelText& model) {
  const int earlier_messages = static_cast<int>(book.history.size());
  book.history.insert(book.history.end(), {{"user", book.question.text}, {"assistant", answer}});
  book.question = {.text = fmt::format(kInstruction, whole_characters(book.question.text, kQuotedBytes)),
                   .system = book.question.system};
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
                  .dials = {.max_tokens = kMaxNoteTokens, .stop = {"\n\n"}},
                  .leash = {.reasoning_tokens = 0}};
  const auto fits = [&] { return std::ssize(request.prompt) + kMaxNoteTokens <= context; };
  if (!fits()) {
    book.window.dropped_messages = earlier_messages;
    request.prompt = prompt_for(book, book.window, model).ids;
  }
  if (!fits()) throw Error("The exchange fills the model's context, and leaves no room for taking notes.");
  return request;
}

std::vector<Note> notes_from(const Ending& reply, std::string_view question, std::string_view answer,
                             std::span<const Note> earlier) {
  std::vector<Gist> known;
  for (const Note& note : earlier.last(std::min(earlier.size(), kNotesCheckedForRepeats))) {
    if (!note.flagged()) known.emplace_back(note.text);
  }
  const Evidence evidence(question, answer);
  std::vector<Note> notes;
  for (const std::string& item : items_of(reply)) {
    const Gist gist(item);
    const auto repeats = [&](const Gist& other) { return gist.same_as(other); };
    if (gist.stems.empty() || item.ends_with(':') || std::ranges::any_of(known, repeats)) continue;
    known.push_back(gist);
    evidence.weigh(notes.emplace_back(Note{.text = item}));
    if (notes.size() == kMaxNotesPerTrip) break;
  }
  return notes;
}

}  // namespace seeit
