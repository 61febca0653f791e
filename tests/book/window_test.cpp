#include "book/window.h"

#include <gtest/gtest.h>

#include "book/count.h"
#include "fixtures/property.h"
#include "text/builtin_vocabulary.h"

namespace seeit {
namespace {

// It trims messages, names roles in plain words, and adds a system prompt of its own if there is none.
constexpr const char* kTemplate =
    "{% if messages[0].role != 'system' %}system: be good<|endoftext|>{% endif %}"
    "{% for m in messages %}{{ m.role }}: {{ m.content | trim }}<|endoftext|>{% endfor %}assistant:";

const TokenCounter& counter() {
  static const Tokenizer tokenizer = load_builtin_vocabulary("gpt2");
  static const ChatTemplate chat_template(kTemplate, {});
  static const TokenCounter instance({tokenizer, &chat_template});
  return instance;
}

// Each is one token.
std::string words(int count) {
  std::string text = "word";
  for (int i = 1; i < count; ++i) text += " word";
  return text;
}

std::vector<Message> exchanges(int count) {
  std::vector<Message> history;
  for (int i = 0; i < count; ++i)
    history.insert(history.end(), {{"user", words(5 + i % 7)}, {"assistant", words(10 + i % 11)}});
  return history;
}

std::string any_text(int most_pieces) {
  const auto piece = rc::gen::element<std::string>(" word", "user", "assistant:", " ", "\n\n", "é", "🚀", ".",
                                                   "<|endoftext|>", "\uFDD2", "\uFDD0", "日本");
  std::string text;
  for (int i = *rc::gen::inRange(0, most_pieces); i > 0; --i) text += *piece;
  return text;
}

Book any_book() {
  Book book{.question = {.text = any_text(20)}};
  if (*rc::gen::arbitrary<bool>()) book.question.system = any_text(20);
  for (const PartDefinition& part : part_table()) {
    const bool is_free_text = part.written && part.kind != PartKind::kTools;
    if (is_free_text && *rc::gen::arbitrary<bool>()) book.setup[part.kind].text = any_text(25);
    if (part.optional) book.setup[part.kind].permanent = *rc::gen::arbitrary<bool>();
    if (part.movable) book.setup[part.kind].late = *rc::gen::arbitrary<bool>();
  }
  for (int i = *rc::gen::inRange(0, 12); i > 0; --i)
    book.history.insert(book.history.end(), {{"user", any_text(15)}, {"assistant", any_text(25)}});
  if (*rc::gen::arbitrary<bool>()) book.setup.answer_room = *rc::gen::inRange(1, 60);
  return book;
}

TEST(Window, PartsSumToTheTotalWhichFitsAndNothingPermanentDrops) {
  int fitted = 0;
  int rolled = 0;
  expect_property([&] {
    const std::vector<Note> notes = {{.id = 1, .text = any_text(9) + ".", .basis = Note::Basis::kHand},
                                     {.id = 2, .text = any_text(9) + ".", .basis = Note::Basis::kAnswer}};
    const int context = *rc::gen::resize(100, rc::gen::inRange(16, 500));
    const Fit fit = fit_book(any_book(), notes, context, 32, counter());

    std::size_t sum = 0;
    for (const CountedPart& part : count_book(fit, counter()).parts) {
      const bool is_in = part.is_in(fit.book.window);
      if (is_in) sum += part.tokens;
      RC_ASSERT(is_in || !fit.book.setup[part.kind].permanent);
      if (is_in) RC_ASSERT(fit.prompt.text.find(trim(part.text)) != std::string::npos);
      if (is_in && !trim(part.text).empty()) RC_ASSERT(part.tokens > 0);
    }
    RC_ASSERT(sum == fit.prompt.ids.size());
    RC_ASSERT(fit.problem.has_value() == (std::ssize(fit.prompt.ids) + fit.answer_room > context));
    RC_ASSERT(fit.book.window.dropped_messages % 2 == 0);
    // It says that a book does not fit only with nothing temporary left in it.
    if (fit.problem) RC_ASSERT(fit.book.window.dropped_messages == std::ssize(fit.book.history));
    fitted += fit.problem ? 0 : 1;
    rolled += !fit.problem && fit.book.window.dropped_messages > 0 ? 1 : 0;
  });
  EXPECT_GT(rolled, 10);
  EXPECT_GT(fitted, rolled + 10);
}

TEST(Window, MessagesDropSeveralAtATimeAndAsForetold) {
  int moves = 0;
  Fit before = fit_book({.question = {.text = "Hi"}}, {}, 1000, 100, counter());
  for (int count = 1; count <= 200; ++count) {
    Fit fit = fit_book({.question = {.text = "Hi"}, .history = exchanges(count)}, {}, 1000, 100, counter());
    const int dropped = fit.book.window.dropped_messages;
    if (dropped != before.book.window.dropped_messages) {
      ++moves;
      EXPECT_EQ(dropped, before.next.value_or(Window()).dropped_messages);
    }
    if (dropped > 0) {
      EXPECT_GT(fit.prompt.ids.size(), 600U);  // No more goes than a quarter of the room, and one exchange.
    }
    before = std::move(fit);
  }
  EXPECT_GT(moves, 10);
  EXPECT_LT(moves, 200 / 5);
}

TEST(Window, ExamplesGoFirstAndTheWhiteboardLast) {
  Book book{.question = {.text = "Hi"}, .history = exchanges(2)};
  book.setup[PartKind::kExamples].text = words(50);
  book.setup[PartKind::kGreeting].text = words(20);
  const std::vector<Note> notes = {{.id = 1, .text = "Fact.", .basis = Note::Basis::kHand}};
  std::vector<std::string> order;
  for (int context = 200; context >= 16; --context) {
    const Fit fit = fit_book(book, notes, context, 1, counter());
    for (const auto& [name, gone] : {std::pair("examples", fit.book.window.drops(PartKind::kExamples)),
                                     {"greeting", fit.book.window.drops(PartKind::kGreeting)},
                                     {"history", fit.book.window.dropped_messages > 0},
                                     {"whiteboard", fit.notes.empty()}}) {
      if (gone && std::ranges::count(order, name) == 0) order.emplace_back(name);
    }
  }
  EXPECT_EQ(order, (std::vector<std::string>{"examples", "greeting", "history", "whiteboard"}));
}

TEST(Window, ASentBookKeepsItsRoomItsBudgetAndItsNotes) {
  Book book{.question = {.text = "Hi"}, .history = exchanges(2), .whiteboard = "Notes:\n- A fact."};
  book.setup.answer_room = 100;
  const std::vector<Note> notes = {{.id = 1, .text = "A fact.", .basis = Note::Basis::kHand},
                                   {.id = 2, .text = "A fact", .basis = Note::Basis::kHand}};
  const Fit roomy = fit_as_sent(book, notes, 8192, 5, counter());
  EXPECT_EQ(roomy.answer_room, 100);
  EXPECT_EQ(roomy.notes_budget, book.setup.notes_budget);
  EXPECT_EQ(roomy.notes, std::vector<NoteId>{1});
  EXPECT_EQ(roomy.prompt.ids, prompt_for(book, {}, counter().model()).ids);
  // The permanent text is 12 tokens: system : be good <end> user : Hi <end> ass istant :
  EXPECT_EQ(fit_as_sent(book, notes, 152, 5, counter()).notes_budget, (152 - 100 - 12) / 2);
}

TEST(Window, AClientsSentBookIsNotSaidToLackRoomForNotes) {
  Book book{.question = {.text = "Once upon a time", .raw = true}};
  book.setup.from_client = true;
  EXPECT_EQ(fit_as_sent(book, {}, 8192, 16, counter()).notes_budget, book.setup.notes_budget);
}

TEST(Window, AMessageIsNotMistakenForTheTemplatesOwnWords) {
  const Fit fit = fit_book({.question = {.text = "user"}}, {}, 100, 1, counter());
  // system : be good <end> user : user <end> ass istant :
  const std::vector<PartKind> kinds = count_book(fit, counter()).token_kinds;
  EXPECT_EQ(std::ranges::find(kinds, PartKind::kMessage) - kinds.begin(), 7);
}

TEST(Window, TheBudgetTakesPinnedNotesThenTheUsersThenTheNewest) {
  using enum Note::Basis;
  const std::vector<Note> notes = {{.id = 1, .text = words(8), .basis = kAnswer, .pinned = true},
                                   {.id = 2, .text = words(8), .basis = kQuestion},
                                   {.id = 3, .text = words(8), .basis = kAnswer},
                                   {.id = 4, .text = words(8), .basis = kAnswer},
                                   {.id = 5, .text = words(8), .basis = kNone, .pinned = true},
                                   {.id = 6, .text = words(8), .basis = kHand, .off = true}};
  const auto with_room_for = [&](int lines) {
    Book book{.question = {.text = "Hi"}};
    book.setup.notes_budget = 7 + 10 * lines;  // The heading, and a line break and a dash for each.
    return fit_book(book, notes, 1000, 1, counter()).notes;
  };
  EXPECT_EQ(with_room_for(0), std::vector<NoteId>());
  EXPECT_EQ(with_room_for(1), (std::vector<NoteId>{1}));
  EXPECT_EQ(with_room_for(2), (std::vector<NoteId>{1, 2}));
  EXPECT_EQ(with_room_for(3), (std::vector<NoteId>{1, 2, 4}));
  EXPECT_EQ(with_room_for(9), (std::vector<NoteId>{1, 2, 3, 4}));
}

}  // namespace
}  // namespace seeit
