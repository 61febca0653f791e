#include "models/site_model.h"

#include <set>

#include "engine/builtin/opened_model.h"
#include "hub/catalogue.h"
#include "hub/model_facts.h"
#include "model/gguf/header.h"
#include "model/rounded_file.h"
#include "model/safetensors.h"
#include "support/crypto.h"
#include "support/draft.h"
#include "support/job.h"

namespace seeit {
namespace {

// Small parts let any host resume a download, and let a classroom take turns.
constexpr std::size_t kPartBytes = 4 << 20;

class PartWriter {
 public:
  explicit PartWriter(fs::path folder) : folder_(std::move(folder)) {}

  void write(std::string_view bytes) {
    pending_ += bytes;
    while (pending_.size() >= kPartBytes) flush();
  }

  void copy(const fs::path& path) {
    const File file(path);
    for (std::uint64_t at = 0; at < file.size(); at += kPartBytes) {
      std::string bytes(std::min<std::uint64_t>(kPartBytes, file.size() - at), '\0');
      file.read_at(at, std::as_writable_bytes(std::span(bytes)));
      write(bytes);
    }
    end_file(path.filename());
  }

  void end_file(const std::string& name) {
    if (!pending_.empty()) flush();
    files_.push_back({{"name", name}, {"parts", std::exchange(parts_, Json::array())}});
  }

  const Json& files() const { return files_; }

  // Only files that are named as parts are, by a hash, can be ours to delete.
  void remove_other_parts() const {
    Draft::remove_abandoned(folder_ / "model");
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "model")) {
      const std::string name = entry.path().filename();
      const bool is_a_part =
          name.size() == 64 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
      if (is_a_part && !written_.contains(name)) fs::remove(entry);
    }
  }

 private:
  void flush() {
    Job::throw_if_stopping();
    const std::string_view part = std::string_view(pending_).substr(0, kPartBytes);
    const std::string hash = sha256_hex(part);
    write_file(folder_ / "model" / hash, {part});
    parts_.push_back({{"url", "model/" + hash}, {"size", part.size()}, {"sha256", hash}});
    written_.insert(hash);
    pending_.erase(0, part.size());
  }

  fs::path folder_;
  std::string pending_;
  std::set<std::string> written_;
  Json parts_ = Json::array();
  Json files_ = Json::array();
};

void write_folder(const fs::path& folder, const Checkpoint& checkpoint, PartWriter& writer) {
  Json config = read_json_file(folder / "config.json");
  config[kRoundedMark] = true;
  writer.write(dump(config));
  writer.end_file("config.json");
  for (const char* name : {"tokenizer.json", "tokenizer_config.json", "generation_config.json",
                           "chat_template.jinja", "special_tokens_map.json"}) {
    if (fs::exists(folder / name)) writer.copy(folder / name);
  }
  write_rounded_file(checkpoint, [&](std::string_view bytes) { writer.write(bytes); });
  writer.end_file(Safetensors::kSingleFile);
}

}  // namespace

Json pack_for_site(const std::string& name, const fs::path& folder, const Progress& progress) {
  const ModelFiles files = find_model(name, Needed::kEverything, progress);
  const OpenedModel opened =
      open_model(files, {}, {}, progress);  // This refuses what the site could not run.
  PartWriter writer(folder);
  if (files.gguf.empty()) {
    write_folder(files.folder, *opened.checkpoint, writer);
  } else {
    for (const std::string& part : gguf_parts(files.gguf)) writer.copy(part);
    writer.write(files.ollama_template);
    if (!files.ollama_template.empty()) writer.end_file(ModelFiles::kOllamaTemplateFile);
  }
  const ModelFacts facts = model_facts(name);
  Json model = {{"name", files.name},
                {"revision", or_null(files.revision)},
                {"fingerprint", or_null(fingerprint_of(files, *opened.checkpoint, progress))},
                {"gguf", files.gguf.empty() ? Json() : Json(files.gguf.filename().string())},
                {"facts",
                 {{"weights", facts.weights},
                  {"vocabulary", facts.vocabulary},
                  {"context", facts.context},
                  {"memory", facts.memory}}},
                {"files", writer.files()}};
  write_file(folder / "model.json", {dump(model)});
  writer.remove_other_parts();
  return model;
}

std::uint64_t download_bytes(const Json& model) {
  std::uint64_t bytes = 0;
  for (const Json& file : list_field(model, "files")) {
    for (const Json& part : list_field(file, "parts")) bytes += field<std::uint64_t>(part, "size");
  }
  return bytes;
}

}  // namespace seeit
