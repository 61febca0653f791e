#include "book/window.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "book/whiteboard_text.h"

namespace seeit {
namespace {

constexpr int kAnswerShare = 4;  // Unless set, the answer's room is at most a quarter of the context.
constexpr int kCutsPerWindow = 4;
constexpr int kUsualMessageMarks = 4;  // An estimate, only to space the cuts. What fits is counted exactly.

class Fitting {
 public:
  Fitting(Book book, int context, const TokenCounter& counter)
      : counter_(counter), fit_{.book = std::move(book), .context = context} {}

  Fit run(std::span<const Note> notes, int max_tokens) && {
    const Setup& setup = book_.setup;
    const Window least = keep_only_permanent_parts(max_tokens);
    if (fit_.free() >= 0 && chats()) {
      write_notes(notes);
      if (!is_temporary(PartKind::kWhiteboard)) take(least);
    }
    if (fit_.free() < 0) {
      fit_.problem = what_does_not_fit();
    } else if (chats() && !setup.from_client) {
      keep_late_parts();
      roll();
    }
    drop_only_what_is_there();
    return std::move(fit_);
  }

  Fit as_sent(std::span<const Note> notes, int max_tokens) && {
    const Window sent = book_.window;
    std::string whiteboard = std::exchange(book_.whiteboard, {});
    keep_only_permanent_parts(max_tokens);
    fit_.notes_budget = notes_budget();
    book_.whiteboard = std::move(whiteboard);
    take(sent);
    if (!sent.drops(PartKind::kWhiteboard)) fit_.notes = notes_on(book_.whiteboard, notes);
    return std::move(fit_);
  }

 private:
  bool chats() const { return counter_.model().chats(book_); }
  bool is_temporary(PartKind kind) const {
    return kind != PartKind::kHistory && !book_.setup[kind].permanent;
  }
  int room() const { return fit_.context - fit_.answer_room; }
  std::vector<Piece> pieces() const { return pieces_of(book_, counter_.model()); }

  void take(const Window& window) {
    book_.window = window;
    fit_.prompt = prompt_for(book_, window, counter_.model());
  }

  bool take_if_it_fits(const Window& window) {
    Prompt prompt = prompt_for(book_, window, counter_.model());
    if (std::ssize(prompt.ids) > room()) return false;
    book_.window = window;
    fit_.prompt = std::move(prompt);
    return true;
  }

  // What the permanent parts leave decides the room for the answer and for the notes.
  Window keep_only_permanent_parts(int max_tokens) {
    const Setup& setup = book_.setup;
    Window least{.dropped_messages = static_cast<int>(book_.history.size())};
    for (const PartDefinition& part : part_table()) least.drop(part.kind, is_temporary(part.kind));
    take(least);
    const int left = fit_.context - static_cast<int>(fit_.prompt.ids.size());
    usual_room_ = setup.answer_room.value_or(std::min(max_tokens, fit_.context / kAnswerShare));
    fit_.answer_room = setup.answer_room.value_or(std::max(1, std::min(usual_room_, left)));
    return least;
  }

  // Notes get at most half of what is left, or in a small context they would push out the whole chat.
  int notes_budget() const { return std::min(book_.setup.notes_budget, std::max(0, fit_.free() / 2)); }

  void write_notes(std::span<const Note> notes) {
    fit_.notes_budget = notes_budget();
    if (!book_.setup.send_notes) return;
    WhiteboardText board = write_whiteboard(notes, fit_.notes_budget, counter_);
    book_.whiteboard = std::move(board.text);
    fit_.notes = std::move(board.notes);
  }

  // Late parts, such as the whiteboard, get their room before the history does.
  void keep_late_parts() {
    for (const Piece& piece : pieces()) {
      if (!is_temporary(piece.kind) || !book_.setup[piece.kind].late) continue;
      Window with = book_.window;
      with.drop(piece.kind, false);
      take_if_it_fits(with);
    }
  }

  struct Step {
    Window window;
    std::int64_t text_tokens = 0;  // The temporary parts at the start, and the history that is kept.
  };

  // Lists the windows to try, from one that keeps everything to one that keeps no history.
  std::vector<Step> steps() const {
    std::vector<PartKind> early;
    std::map<PartKind, int> early_tokens;
    int standing = 0;
    for (const Piece& piece : pieces()) {
      if (piece.kind == PartKind::kHistory || book_.setup[piece.kind].late || !piece.is_in({})) continue;
      if (is_temporary(piece.kind)) {
        if (!early_tokens.contains(piece.kind)) early.push_back(piece.kind);
        early_tokens[piece.kind] += counter_.count(piece.text);
      } else if (piece.kind != PartKind::kWhiteboard &&
                 (piece.insert == nullptr || piece.insert->why.empty())) {
        standing += counter_.count(piece.text);  // Lore comes and goes, and must not move the cuts.
      }
    }
    // The last part is dropped first, which spares the cache. The greeting goes with the chat that it opens.
    std::reverse(early.begin(), std::ranges::find(early, PartKind::kGreeting));

    std::vector<int> sizes;
    sizes.reserve(book_.history.size());
    for (const Message& message : book_.history) sizes.push_back(counter_.count_roughly(message.content));
    Step step{{.dropped_parts = book_.window.dropped_parts}, std::reduce(sizes.begin(), sizes.end(), 0LL)};
    for (const PartKind kind : early) {
      step.window.drop(kind, false);
      step.text_tokens += early_tokens[kind];
    }
    std::vector<Step> all = {step};
    for (const PartKind kind : early) {
      step.window.drop(kind);
      step.text_tokens -= early_tokens[kind];
      all.push_back(step);
    }
    add_cuts(all, sizes, (fit_.context - usual_room_ - standing) / kCutsPerWindow);
    return all;
  }

  // A cut falls before a user's message, once `stride` tokens have passed since the last.
  void add_cuts(std::vector<Step>& all, const std::vector<int>& sizes, int stride) const {
    Step step = all.back();
    std::vector<Step> since_the_cut;  // After the last cut, the window may start at any exchange.
    int passed = 0;
    for (const int size : sizes) {
      step.text_tokens -= size;
      passed += size + kUsualMessageMarks;
      const int next = ++step.window.dropped_messages;
      const bool at_the_end = next == std::ssize(sizes);
      if (!at_the_end && (book_.history[next].role != "user" || !book_.history[next - 1].calls.empty()))
        continue;
      since_the_cut.push_back(step);
      if (passed < stride || at_the_end) continue;
      all.push_back(step);
      since_the_cut.clear();
      passed = 0;
    }
    all.insert(all.end(), since_the_cut.begin(), since_the_cut.end());
  }

  // The last step is known to fit. Those whose text alone is too long need no trial.
  void roll() {
    const std::vector<Step> all = steps();
    const auto last = all.end() - 1;
    auto kept = std::find_if(all.begin(), last, [&](const Step& step) { return step.text_tokens <= room(); });
    if (kept != last && !take_if_it_fits(kept->window)) {
      kept = std::partition_point(kept + 1, last,
                                  [&](const Step& step) { return !take_if_it_fits(step.window); });
    }
    if (kept != last) fit_.next = (kept + 1)->window;
  }

  void drop_only_what_is_there() {
    Window there;
    for (const Piece& piece : pieces()) there.drop(piece.kind);
    book_.window.dropped_parts &= there.dropped_parts;
    if (book_.window.drops(PartKind::kWhiteboard)) fit_.notes.clear();
  }

  std::string what_does_not_fit() const {
    const int room = fit_.answer_room;
    const auto too_long = [&](std::string_view what, std::size_t tokens, std::string_view advice) {
      const std::size_t needed = tokens + room;
      return fmt::format("{} not fit: with {} it needs {} tokens, {} more than the context of {}. {}", what,
                         room == 1 ? "room for an answer" : fmt::format("{} kept for the answer", room),
                         needed, needed - fit_.context, fit_.context, advice);
    };
    if (book_.setup.from_client)
      return too_long("The prompt does", fit_.prompt.ids.size(), "Lower the context size in your client.");
    std::map<PartKind, int> sizes;
    Window message_only = book_.window;
    for (const Piece& piece : pieces()) {
      if (piece.kind == PartKind::kMessage || !piece.is_in(book_.window)) continue;
      sizes[piece.kind] += counter_.count(piece.text);
      message_only.drop(piece.kind);
    }
    std::vector<std::string> permanent;
    permanent.reserve(sizes.size());
    for (const auto& [kind, size] : sizes)
      permanent.push_back(fmt::format("{} {}", definition_of(kind).label, size));
    const std::size_t total = fit_.prompt.ids.size();
    const std::size_t message = counter_.count(book_.question.text);
    if (permanent.empty() || std::cmp_greater(message, this->room()))
      return too_long(
          permanent.empty() ? "The new message does" : "The new message alone does",
          permanent.empty() ? total : prompt_for(book_, message_only, counter_.model()).ids.size(),
          "Shorten it, or use a larger context.");
    const bool alone = std::cmp_greater(total, this->room() + message);
    return too_long(
        fmt::format("{} ({}) does",
                    alone ? "The book's permanent text" : "The new message with the permanent text",
                    fmt::join(permanent, ", ")),
        total, "Shorten a part, mark one temporary, or use a larger context.");
  }

  const TokenCounter& counter_;
  Fit fit_;
  Book& book_ = fit_.book;
  int usual_room_ = 0;
};

}  // namespace

Fit fit_book(Book book, std::span<const Note> notes, int context, int max_tokens,
             const TokenCounter& counter) {
  if (!counter.model().chats(book)) book.history.clear();
  return Fitting(std::move(book), context, counter).run(notes, max_tokens);
}

Fit fit_as_sent(Book book, std::span<const Note> notes, int context, int max_tokens,
                const TokenCounter& counter) {
  return Fitting(std::move(book), context, counter).as_sent(notes, max_tokens);
}

}  // namespace seeit
