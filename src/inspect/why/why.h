#pragma once

#include <compare>
#include <map>

#include "inspect/why/editable_book.h"

namespace seeit {

enum class Grain : std::uint8_t { kPart, kSentence, kWord };

// A place is a stretch of one part's text. Places sort in the book's order, a whole before what it holds.
struct TextPlace {
  std::size_t part = 0;
  std::size_t begin = 0;
  Grain grain = Grain::kSentence;
  std::size_t end = 0;

  auto operator<=>(const TextPlace&) const = default;
};

// A standing is unset until it is measured, and its figures are kUnknown if no prompt is left. Pieces are
// judged by the lead.
struct Influence {
  std::optional<Standing> without;
  std::optional<Standing> alone;
};

using TextEdits = std::map<TextPlace, std::string>;

struct WhyVerdict {
  // The selection needs one sentence, or any of several, or none because the weights know it, or many a
  // little.
  enum class Kind : std::uint8_t { kNeeds, kAnyOf, kWeights, kSpread };

  Kind kind = Kind::kSpread;
  std::vector<TextPlace> sentences;
};

// Which words made it say that? Finds the odds of a selection with each piece of the book left out, and
// with that piece alone. Works a step at a time, so that its caller can show what there is, or stop.
class Why {
 public:
  static constexpr std::size_t kMaxPieces = 20'000;

  // Looks at sentences and whole parts, or at nothing but words if `grain` says so.
  Why(Engine& engine, Subject subject, Grain grain);

  // Adds the words of a sentence to what is measured.
  void open(const TextPlace& sentence);
  // Takes one measurement. Returns false if none was left.
  Task<bool> step();

  const EditableBook& book() const { return book_; }
  std::string_view text_at(const TextPlace& place) const;
  const std::map<TextPlace, Influence>& pieces() const { return pieces_; }
  Standing whole() const { return whole_; }
  // With nothing but the question, and the answer's own start.
  Standing bare() const { return bare_; }
  // Tells whether this piece alone brings back most of what the rest of the book adds.
  bool suffices(const TextPlace& place) const;
  // The question's last sentence and the answer's start frame what is asked, so they stay beside a piece
  // alone.
  bool is_frame(const TextPlace& place) const;
  // Unset while a later measurement could change it.
  std::optional<WhyVerdict> verdict() const;

  bool is_done() const { return begun_ && !next_trial(); }
  // Both rest on the bytes that each measurement has to read.
  double progress() const { return work_done_ / (work_done_ + work_left()); }
  double ms_left() const { return busy_ms_ * work_left() / work_done_; }

  // On a served engine each of these is a request. Nothing is measured before the first step.
  int measurements_left() const;

  // Gives all the tokens before the selection, with these texts in the place of those pieces. An empty text
  // strikes its piece out, and a piece inside another that is edited goes with that one.
  TokenIds tokens_with(const TextEdits& edits) const;

 private:
  struct Trial {
    TextPlace place;
    bool alone = false;
  };

  Task<> measure_the_whole();
  void add(std::size_t part, ByteRange within, Grain grain);
  std::vector<std::string_view> all_texts() const;
  std::vector<std::string_view> frame_texts() const;
  TokenIds tokens_alone(const TextPlace& place) const;
  Task<Standing> measure(TokenIds tokens, Reading::Urgency urgency = Reading::Urgency::kTrial) const;
  Standing bare_for(const TextPlace& place) const;
  std::optional<Trial> next_trial() const;
  double work_of(const Trial& trial) const;
  double work_left() const;

  Engine& engine_;
  EditableBook book_;
  std::map<TextPlace, Influence> pieces_;
  std::optional<TextPlace> asking_;      // The question's last sentence.
  std::vector<std::size_t> bytes_from_;  // The bytes from each part's start to the book's end.
  bool begun_ = false;
  Standing whole_;
  Standing bare_;
  Standing only_asking_;
  double work_done_ = 1;
  double busy_ms_ = 0;
};

}  // namespace seeit
