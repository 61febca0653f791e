#include "conversation/conversation_file.h"

#include <algorithm>

#include "conversation/record.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

constexpr const char* kFormat = "seeit-conversation";
constexpr int kVersion = 1;
constexpr int kMaxId = 1'000'000'000;
// A prompt names only what it adds to the one before, so a small file can stand for very many tokens.
constexpr std::size_t kMaxPromptTokens = 200'000'000;

void require_id(int id, bool taken) {
  if (id < 1 || id > kMaxId) throw Error("\"id\" must be from 1 to {}, not {}.", kMaxId, id);
  if (taken) throw Error("The id {} is used twice, or out of order.", id);
}

void require_place(const Answer& answer, const Conversation& conversation) {
  require_id(answer.id, conversation.newest() >= answer.id);
  if (answer.parent) conversation.at(*answer.parent);
  if (answer.fork &&
      answer.fork->position > std::min(answer.length(), conversation.at(answer.fork->answer).length())) {
    throw Error("It branches at position {}, past its own end or its trunk's.", answer.fork->position);
  }
}

Answer read_answer(const Json& record, const Answer* before) {
  Answer answer = read_outline(record);
  answer.stored.reset();
  answer.dials = read_dials(member(record, "dials"));
  read_sent(record, answer);
  read_tokens(list_field(record, "tokens"), answer);

  const int most = before != nullptr ? before->prompt_length() : 0;
  const int shared = field_between(record, "prompt_shared", 0, most).value_or(0);
  if (before == nullptr) return answer;
  if (member(record, "book").is_null()) answer.setup = before->setup;
  answer.prompt_ids.insert(answer.prompt_ids.begin(), before->prompt_ids.begin(),
                           before->prompt_ids.begin() + shared);
  return answer;
}

// Puts the item's place in front of whatever `read` refuses.
void read_each(const Json& list, const char* noun, const std::function<void(const Json&)>& read) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    try {
      read(list[index]);
    } catch (const Error& refusal) {
      throw Error("{} {} of {}: {}", noun, index + 1, list.size(), refusal.what());
    }
  }
}

Conversation read_conversation(const Json& file) {
  Conversation conversation{.title = field<std::string>(file, "title")};
  require_title(conversation.title);
  if (list_field(file, "answers").size() > Conversation::kMaxAnswers)
    throw Error("A conversation holds at most {} answers.", Conversation::kMaxAnswers);

  const Answer* before = nullptr;
  std::size_t prompt_tokens = 0;
  read_each(list_field(file, "answers"), "answer", [&](const Json& record) {
    Answer answer = read_answer(record, before);
    require_place(answer, conversation);
    prompt_tokens += answer.prompt_ids.size();
    if (prompt_tokens > kMaxPromptTokens)
      throw Error("A file's prompts hold at most {} tokens in all.", kMaxPromptTokens);
    const AnswerId id = answer.id;
    before = &(conversation.answers[id] = std::move(answer));
  });
  if (member(file, "notes").is_null()) return conversation;
  read_each(list_field(file, "notes"), "note", [&](const Json& record) {
    const Note note = read_note(record);
    require_id(note.id, conversation.notes.contains(note.id));
    if (note.source) conversation.at(*note.source);
    conversation.notes[note.id] = note;
  });
  return conversation;
}

}  // namespace

// An answer to a line, since a tree of JSON for a long conversation would take many times the file's size.
std::string write_conversation_file(const Conversation& conversation, const WholeAnswer& whole) {
  Json notes = Json::array();
  for (const auto& [id, note] : conversation.notes) notes.push_back(to_json(note));
  std::string text =
      fmt::format("{{\"format\":\"{}\",\"version\":{},\"title\":{},\n\"notes\":{},\n\"answers\":[", kFormat,
                  kVersion, dump(conversation.title), dump(notes));
  Json book_before;
  TokenIds prompt_before;
  for (const auto& [id, outline] : conversation.answers) {
    Answer answer = whole(outline);
    TokenIds prompt = std::exchange(answer.prompt_ids, {});
    Json record = outline_record(answer);
    record.update(sent_record(answer));
    for (const char* name : {"length", "prompt_tokens"}) record.erase(name);
    record["dials"] = changed_dials(answer.dials);
    record["tokens"] = tokens_record(answer.tokens);

    const auto parting = std::ranges::mismatch(prompt, prompt_before).in1;
    record["prompt_shared"] = parting - prompt.begin();
    record["prompt_ids"] = TokenIds(parting, prompt.end());
    prompt_before = std::move(prompt);
    if (std::exchange(book_before, record["book"]) == record["book"]) record.erase("book");
    text += (id == conversation.answers.begin()->first ? "\n" : ",\n") + dump(record);
  }
  return text += "]}\n";
}

bool is_conversation_file(std::string_view text) {
  return text.find(dump(kFormat)) != std::string_view::npos;
}

Conversation read_conversation_file(const Json& file, std::string_view source) {
  if (member(file, "format") != kFormat) {
    throw Error(R"({} is not a conversation that See It Think exported: it lacks "format": "{}".)", source,
                kFormat);
  }
  try {
    if (field<int>(file, "version") > kVersion)
      throw Error("It was written by a newer See It Think. Upgrade to open it.");
    return read_conversation(file);
  } catch (const Error& refusal) {
    throw Error("{}: {}", source, refusal.what());
  }
}

}  // namespace seeit
