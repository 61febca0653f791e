#include "store/conversation_file.h"

#include <algorithm>

#include "conversation/record.h"
#include "sampling/dials_json.h"
#include "store/packing.h"
#include "support/crypto.h"
#include "support/files.h"

namespace seeit {
namespace {

constexpr const char* kFormat = "seeit-conversation";
// The second version differs only in that each answer is packed. It is for files that would be too large.
constexpr int kPlainVersion = 1;
constexpr int kPackedVersion = 2;
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{2} << 30;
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

std::string bytes_in(const Json& base64, std::string_view what) {
  std::optional<std::string> bytes = from_base64(checked<std::string>(base64, what));
  if (!bytes) throw Error("{} is not base64.", what);
  return *std::move(bytes);
}

// Unpacks the answers of a packed file, each of which leans on the one before.
class Unpacker {
 public:
  Json next(const Json& packed) {
    last_ = unpack_after(bytes_in(packed, "A packed answer"), last_);
    total_ += last_.size();
    if (total_ > kMaxUnpackedBytes)
      throw Error("A file's answers hold at most {} GiB unpacked.", kMaxUnpackedBytes >> 30);
    return parse_json(last_, "It");
  }

 private:
  std::string last_;
  std::uint64_t total_ = 0;
};

std::vector<CarriedFile> read_carried_files(const Json& file) {
  std::vector<CarriedFile> files;
  if (member(file, "files").is_null()) return files;
  read_each(list_field(file, "files"), "file", [&](const Json& record) {
    files.push_back({field<std::string>(record, "name"), field<std::string>(record, "file_name"),
                     field<std::string>(record, "source"),
                     bytes_in(member(record, "portrait"), "The portrait")});
  });
  return files;
}

Conversation read_conversation(const Json& file, bool packed) {
  Conversation conversation{.title = field<std::string>(file, "title")};
  require_title(conversation.title);
  if (list_field(file, "answers").size() > Conversation::kMaxAnswers)
    throw Error("A conversation holds at most {} answers.", Conversation::kMaxAnswers);

  const Answer* before = nullptr;
  std::size_t prompt_tokens = 0;
  Unpacker unpacker;
  read_each(list_field(file, "answers"), "answer", [&](const Json& record) {
    Answer answer = packed ? read_answer(unpacker.next(record), before) : read_answer(record, before);
    require_place(answer, conversation);
    prompt_tokens += answer.prompt_ids.size();
    if (prompt_tokens > kMaxPromptTokens)
      throw Error("A file's prompts hold at most {} tokens in all.", kMaxPromptTokens);
    const AnswerId id = answer.id;
    before = &(conversation.answers[id] = std::move(answer));
  });
  const auto shown = optional_field<AnswerId>(file, "shown");
  conversation.shown = shown ? conversation.at(*shown).id : conversation.onward_from({});
  if (const Json& setup = member(file, "setup"); !setup.is_null())
    conversation.setup = read_setup_record(setup);
  if (member(file, "notes").is_null()) return conversation;
  read_each(list_field(file, "notes"), "note", [&](const Json& record) {
    const Note note = read_note(record);
    require_id(note.id, conversation.notes.contains(note.id));
    if (note.source) conversation.at(*note.source);
    conversation.notes[note.id] = note;
  });
  return conversation;
}

// Turns one answer after another into its record, which leaves out what it shares with the one before.
class Records {
 public:
  std::string next(Answer answer) {
    TokenIds prompt = std::exchange(answer.prompt_ids, {});
    Json record = outline_record(answer);
    record.update(sent_record(answer));
    for (const char* name : {"length", "prompt_tokens"}) record.erase(name);
    record["dials"] = changed_dials(answer.dials);
    record["tokens"] = tokens_record(answer.tokens);

    const auto parting = std::ranges::mismatch(prompt, prompt_before_).in1;
    record["prompt_shared"] = parting - prompt.begin();
    record["prompt_ids"] = TokenIds(parting, prompt.end());
    prompt_before_ = std::move(prompt);
    if (std::exchange(book_before_, record["book"]) == record["book"]) record.erase("book");
    return dump(record);
  }

 private:
  Json book_before_;
  TokenIds prompt_before_;
};

std::string file_head(const Conversation& conversation, std::span<const CarriedFile> files, int version) {
  Json notes = Json::array();
  for (const auto& [id, note] : conversation.notes) notes.push_back(to_json(note));
  Json carried = Json::array();
  for (const CarriedFile& file : files) {
    carried.push_back({{"name", file.name},
                       {"file_name", file.file_name},
                       {"source", file.source},
                       {"portrait", to_base64(file.portrait)}});
  }
  return fmt::format(
      "{{\"format\":\"{}\",\"version\":{},\"title\":{},\"shown\":{},\n\"setup\":{},\n\"files\":{},\n"
      "\"notes\":{},\n\"answers\":[",
      kFormat, version, dump(conversation.title), dump(or_null(conversation.shown)),
      dump(conversation.setup ? setup_record(*conversation.setup) : Json()), dump(carried), dump(notes));
}

// Writes an answer to a line, since one tree of JSON would take many times the file's size. Gives nothing as
// soon as the file is too large to be imported.
std::optional<std::string> write_file_text(const Conversation& conversation, const WholeAnswer& whole,
                                           std::span<const CarriedFile> files, std::string_view end,
                                           int version) {
  std::string text = file_head(conversation, files, version);
  Records records;
  std::string earlier;
  std::uint64_t unpacked = 0;
  for (const auto& [id, outline] : conversation.answers) {
    std::string record = records.next(whole(outline));
    text += earlier.empty() ? "\n" : ",\n";
    text += version == kPackedVersion ? dump(to_base64(pack_after(record, earlier))) : record;
    unpacked += record.size();
    if (text.size() + end.size() > kMaxTextFileBytes || record.size() > kMaxTextFileBytes ||
        unpacked > kMaxUnpackedBytes)
      return std::nullopt;
    earlier = std::move(record);
  }
  text += end;
  return text.size() > kMaxTextFileBytes ? std::nullopt : std::optional(std::move(text));
}

}  // namespace

std::string write_conversation_file(const Conversation& conversation, const WholeAnswer& whole,
                                    std::span<const CarriedFile> files,
                                    std::span<const SavedFinding> findings) {
  Json report = Json::array();
  for (const SavedFinding& finding : findings) report.push_back(to_json(finding));
  const std::string end = findings.empty() ? "]}\n" : fmt::format("],\n\"findings\":{}}}\n", dump(report));
  std::size_t prompt_tokens = 0;
  for (const auto& [id, answer] : conversation.answers) prompt_tokens += answer.prompt_length();
  for (const int version : {kPlainVersion, kPackedVersion}) {
    if (prompt_tokens > kMaxPromptTokens) break;
    if (auto text = write_file_text(conversation, whole, files, end, version)) return *std::move(text);
  }
  throw Error(
      "This conversation is too large for a file that could be imported again. To move it or back it up, "
      "copy seeit.db; to keep its text, export it for SillyTavern.");
}

bool is_conversation_file(std::string_view text) {
  return text.find(dump(kFormat)) != std::string_view::npos;
}

ConversationFile read_conversation_file(const Json& file, std::string_view source) {
  if (member(file, "format") != kFormat) {
    throw Error(R"({} is not a conversation that See It Think exported: it lacks "format": "{}".)", source,
                kFormat);
  }
  try {
    const int version = field<int>(file, "version");
    if (version > kPackedVersion) throw Error("It was written by a newer See It Think. Upgrade to open it.");
    return {read_conversation(file, version == kPackedVersion), read_carried_files(file),
            read_findings(member(file, "findings"))};
  } catch (const Error& refusal) {
    throw Error("{}: {}", source, refusal.what());
  }
}

}  // namespace seeit
