#include "inspect/leave_out.h"

#include <algorithm>

#include "sampling/candidates.h"

namespace seeit {
namespace {

constexpr std::size_t kPreviewBytes = 120;

std::vector<Piece> removable(const Book& book, const ModelText& model) {
  if (!model.chats(book)) return {};
  std::vector<Piece> pieces = pieces_of(book, model);
  std::erase_if(pieces, [&](const Piece& piece) {
    return !piece.is_in(book.window) || (piece.message >= 0 && piece.role != "user");
  });
  return pieces;
}

Book without(const Book& whole, const Piece& piece) {
  Book book = whole;
  if (piece.insert != nullptr) {
    book.setup.inserts[piece.insert - whole.setup.inserts.data()].left_out = true;
  } else if (piece.kind == PartKind::kHistory) {
    const auto question = book.history.begin() + piece.message;
    book.history.erase(question, std::find_if(question + 1, book.history.end(),
                                              [](const Message& message) { return message.role == "user"; }));
  } else if (piece.kind == PartKind::kMessage) {
    book.question.text.clear();  // The empty message stays, since templates need one.
  } else {
    book.window.drop(piece.kind);
  }
  return book;
}

std::vector<RemovablePart> parts_to_leave_out(const Engine& engine, const Moment& moment) {
  std::vector<RemovablePart> list;
  for (const Piece& piece : removable(moment.book, text_of(engine)))
    list.push_back({.kind = definition_of(piece.kind).name,
                    .label = piece.insert != nullptr ? piece.insert->label : "",
                    .text = std::string(whole_characters(piece.text, kPreviewBytes))});
  return list;
}

// Lists the token that was written, and then the best guesses of both.
std::vector<OddsWithout> guesses_beside(TokenId written, std::span<const float> scores,
                                        std::span<const float> scores_without, const Vocabulary& tokenizer) {
  const Candidates before(scores);
  const Candidates after(scores_without);
  TokenIds ids = {written};
  for (const Candidates* odds : {&before, &after}) {
    for (const TokenId id : odds->best(kTopGuesses)) {
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  std::vector<OddsWithout> guesses;
  guesses.reserve(ids.size());
  for (const TokenId id : ids)
    guesses.push_back({.id = id, .text = tokenizer.label(id), .p = before.p(id), .p_without = after.p(id)});
  return guesses;
}

std::vector<OddsWithout> odds_without(const Engine& engine, Replayer& replayer, const Moment& moment,
                                      int part) {
  const ModelText model = text_of(engine);
  const std::vector<Piece> pieces = removable(moment.book, model);
  if (part < 0 || part >= std::ssize(pieces))
    throw Error("This book has {} parts to leave out, so no part {}.", pieces.size(), part);

  Moment other = moment;
  other.book = without(moment.book, pieces[part]);
  other.prompt = prompt_for(other.book, other.book.window, model).ids;
  other.token = std::make_shared<Token>();  // It has no kept position, so the model runs.
  const Replay whole = replayer.replay(moment, {});
  return guesses_beside(moment.token->id, *whole.scores, *replayer.replay(other, {}).scores, model.tokenizer);
}

}  // namespace

LeftOut leave_out(const Engine& engine, Replayer& replayer, const Moment& moment, std::optional<int> part) {
  LeftOut result{.parts = parts_to_leave_out(engine, moment)};
  if (part) result.guesses = odds_without(engine, replayer, moment, *part);
  return result;
}

}  // namespace seeit
