#include "models/source.h"

#include <boost/algorithm/string/replace.hpp>

#include "engine/served/served_engine.h"
#include "hub/catalogue.h"
#include "model/fingerprint.h"
#include "model/gguf/gguf_settings.h"
#include "model/unsupported.h"
#include "support/mutex.h"

namespace seeit {
namespace {

// The user will paste the command into a shell.
std::string quoted(const std::string& word) {
  const bool plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:").find(static_cast<char>(c)) != std::string_view::npos;
  });
  return plain ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

// Reading a large header takes a good part of a second, so the answer is kept for each version of a file.
bool only_ollama_serves(const std::string& model) {
  static Mutex mutex;
  static std::map<std::string, bool> known;
  if (!fs::is_regular_file(model) && !model.starts_with("ollama:")) return false;
  try {
    const fs::path file = find_model(model, Needed::kConfig, {}).gguf;
    const std::string version = identity_of({&file, 1}).version;
    const Lock lock(mutex);
    if (!known.contains(version)) known[version] = is_in_ollamas_dialect(read_gguf_header(file));
    return known[version];
  } catch (const Error&) {
    return false;  // Loading the model will name the fault.
  }
}

std::string how_to_serve(const std::string& model) {
  if (only_ollama_serves(model))
    return "To serve it instead, start Ollama and run `seeit serve --engine localhost:11434`.";
  if (!names_a_gguf(model))
    return fmt::format(
        "To serve it instead, run `vllm serve {}` and then `seeit serve --engine localhost:8000`.",
        quoted(model));
  return fmt::format("To serve it instead, {}run `seeit serve --model {}`.",
                     has_llama_server() ? "" : "install llama.cpp's llama-server and ", quoted(model));
}

}  // namespace

std::string ModelSource::name() const {
  if (!label.empty()) return label;
  if (!address) return model;
  return address->name.empty() ? address->url.origin() : address->name;
}

void ModelSource::set_precision(Precision precision) {
  if (address || goes_to_llama_server())
    throw Error("{} runs on a server, which chooses its own precision.", name());
  options.precision = precision;
}

bool ModelSource::goes_to_llama_server() const {
  return !address && !builtin && names_a_gguf(model) && has_llama_server() && !only_ollama_serves(model);
}

std::unique_ptr<Engine> load_engine(const ModelSource& source, const Progress& progress) {
  const EngineOptions& options = source.options;
  if (source.address) return connect_served_engine(*source.address, progress);
  if (source.goes_to_llama_server()) {
    const ModelFiles files = find_model(source.model, Needed::kText, progress);
    EngineAddress address = address_for_gguf(files, options.threads, options.context);
    if (!files.revision) address.fingerprint = fingerprint_of(read_gguf_header(files.gguf).files, progress);
    return connect_served_engine(address, progress);
  }
  try {
    return load_builtin_engine(find_model(source.model, Needed::kEverything, progress), options, progress);
  } catch (const Unsupported& refusal) {
    throw Error("{} {}", refusal.what(), how_to_serve(source.model));
  }
}

}  // namespace seeit
