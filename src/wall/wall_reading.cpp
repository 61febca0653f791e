// Copies out what was written, for the inspector, the book and diagnosis.
#include "wall/wall.h"

namespace seeit {

void Wall::require_own_model(const Answer& answer) const {
  const ModelId loaded = id_of(engine_.info());
  if (answer.model.same_weights(loaded)) {
    if (EngineServer* server = engine_.server()) server->remember(answer);
    return;
  }
  throw Error(Error::Kind::kConflict,
              fmt::format("{}{} wrote this answer, and only it can run these tokens again. {} is loaded.",
                          answer.model.name == loaded.name ? "Another engine or revision of " : "",
                          answer.model.name, loaded.name));
}

Fit Wall::count_sent(AnswerId id) const {
  std::unique_lock lock(desk_.mutex);
  const Answer& answer = desk_.whole(id);
  if (answer.is_imported())
    throw Error(Error::Kind::kConflict, "An imported chat does not say what its model was sent.");
  Fit fit{.book = book_sent_to(answer, desk_.conversation), .context = answer.context};
  const int max_tokens = answer.dials.max_tokens;
  lock.unlock();
  fit.prompt = prompt_for(fit.book, fit.book.window, counter_.model());
  fit.answer_room = std::max(0, std::min({max_tokens, fit.context / 4, fit.free()}));
  return fit;
}

Answer Wall::answer(AnswerId id) const {
  const std::scoped_lock lock(desk_.mutex);
  return desk_.whole(id);
}

Moment Wall::moment(AnswerId id, int position) const {
  const std::scoped_lock lock(desk_.mutex);
  const Answer& writer = desk_.whole(desk_.conversation.writer_of(id, position));
  require_own_model(writer);
  const std::shared_ptr<const Token>& token = writer.tokens.at(position);
  if (engine_.every_score() != nullptr && token->id >= engine_.info().vocabulary)
    throw Error("The model has no token {}.", token->id);
  return {.book = book_sent_to(writer, desk_.conversation),
          .prompt = writer.prompt_ids,
          .negative_prompt = writer.negative_prompt_ids,
          .written = writer.written_ids(position),
          .dials = writer.dials,
          .seed = writer.seed,
          .token = token};
}

Wall::Rereading Wall::reread(AnswerId id, Asking book) const {
  std::unique_lock lock(desk_.mutex);
  const Conversation& conversation = desk_.conversation;
  const Answer answer = desk_.whole(id);
  Rereading reading{answer, answer.ending_so_far(Stop::kCut).text, answer.model.name, {{0, answer.dials}}};
  if (answer.model.same_weights(id_of(engine_.info()))) {
    for (int position = 0, writer = 0; position < answer.length(); ++position) {
      if (std::exchange(writer, conversation.writer_of(id, position)) != conversation.writer_of(id, position))
        reading.dials[position] = conversation.at(writer).dials;
    }
    return reading;
  }
  const Book sent = book_sent_to(answer, conversation);
  lock.unlock();
  reading.answer.tokens.clear();
  book.question.text = answer.question.text;
  book.parent = answer.parent;
  book.setup.context = std::min(book.setup.context.value_or(engine_.info().context), engine_.info().context);
  reading.answer.prompt_ids = answer.is_imported()
                                  ? count(book, counter_.count_roughly(reading.text) + 1).prompt.ids
                                  : prompt_for(sent, sent.window, counter_.model()).ids;
  return reading;
}

std::vector<std::pair<AnswerId, std::string>> Wall::said_down_to(AnswerId last, std::size_t most) const {
  const std::scoped_lock lock(desk_.mutex);
  const std::vector<const Answer*> path = desk_.conversation.path_to(last);
  std::vector<std::pair<AnswerId, std::string>> said;
  for (const Answer* answer : std::span(path).last(std::min(most, path.size())))
    said.emplace_back(answer->id, answer->said());
  return said;
}

}  // namespace seeit
