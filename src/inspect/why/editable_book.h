#pragma once

#include <deque>
#include <string>
#include <vector>

#include "inspect/scoring.h"

namespace seeit {

// Leaves a stretch out, with the spaces on one side of it. A line break outlives a space.
std::string text_without(std::string_view text, ByteRange range);

// Holds the texts that came before a selection, and writes the prompt again with any of them changed. The
// template writes its own marks each time, so no edit can cut one.
class EditableBook {
 public:
  struct Part {
    std::string_view kind;  // This is the name of a PartKind, or "answer" for the answer's own start.
    std::string label;
    std::string_view role;
    std::string text;
    bool is_question = false;
    bool is_answer = false;  // A prefill is part of the answer too.
  };

  EditableBook(Subject subject, const ModelText& model);
  EditableBook(const EditableBook&) = delete;

  const Subject& subject() const { return subject_; }
  const std::vector<Part>& parts() const { return parts_; }

  // Gives all the tokens before the selection, with one text for each part.
  TokenIds tokens_with(std::span<const std::string_view> texts) const;

 private:
  void take_tools_apart();
  std::vector<Piece> pieces_with(std::span<const std::string_view> texts) const;
  std::string tools_with(std::span<const std::string_view> texts) const;

  Subject subject_;
  ModelText model_;
  std::vector<Piece> pieces_;  // They point into the subject's book.
  std::vector<Part> parts_;
  OrderedJson tools_;  // Each has a piece of its own, which is its description.
  std::deque<Insert> tool_texts_;
};

}  // namespace seeit
