#include "conversation/chat_setup.h"

#include "sampling/dials_json.h"

namespace seeit {

Json words_record(const TokenWords& words) {
  Json record = Json::array();
  for (const auto& [id, text] : words) record.push_back({{"id", id}, {"text", text}});
  return record;
}

TokenWords read_words(const Json& record) {
  TokenWords words;
  for (const Json& word : record) words[field<TokenId>(word, "id")] = field<std::string>(word, "text");
  return words;
}

Json setup_record(const ChatSetup& setup) {
  Json record = {{"dials", changed_dials(setup.dials)}, {"words", words_record(setup.words)},
                 {"seed", or_null(setup.seed)},         {"system", or_null(setup.system)},
                 {"thinking", setup.thinking},          {"reading", setup.reading},
                 {"book", to_json(setup.book)},         {"file_names", setup.file_names}};
  if (setup.raw) record["raw"] = true;
  if (!setup.edits.off.empty() || !setup.edits.steers.empty()) {
    record.update({{"edits", to_json(setup.edits)},
                   {"vectors", vectors_record(setup.edits)},
                   {"edited_model", setup.edited_model}});
  }
  if (setup.preset) record["preset"] = *setup.preset;
  return record;
}

ChatSetup read_setup_record(const Json& record) {
  ChatSetup setup;
  setup.dials = read_dials(member(record, "dials"));
  setup.words = read_words(member(record, "words"));
  setup.seed = optional_field<std::uint32_t>(record, "seed");
  setup.system = optional_field<std::string>(record, "system");
  setup.thinking = field(record, "thinking", false);
  setup.raw = field(record, "raw", false);
  setup.reading = field(record, "reading", false);
  setup.preset = optional_field<std::string>(record, "preset");
  setup.edits = read_edits(member(record, "edits"));
  read_vectors(member(record, "vectors"), setup.edits);
  setup.edited_model = field<std::string>(record, "edited_model", "");
  setup.book = read_own_setup(member(record, "book"));
  for (const auto& file : member(record, "file_names").items())
    setup.file_names[file.key()] = checked<std::string>(file.value(), "A file's name");
  return setup;
}

}  // namespace seeit
