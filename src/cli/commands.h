#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "cases/run_cases.h"
#include "conversation/answer.h"
#include "server/service.h"
#include "training/trainer.h"

// What each command does, apart from how main.cpp reads its flags. All throw on failure.
namespace seeit::cli {

struct ModelOptions {
  std::string name;  // Empty for the default.
  EngineOptions engine;
  std::string served;  // An engine's URL or name.
  std::string engines_file;
};

ModelRegistry registry_for(const ModelOptions& options);
ModelSource source_for(const ModelOptions& options, const ModelRegistry& registry);
std::unique_ptr<Engine> load_engine(const ModelOptions& options, const Progress& progress);
// A GGUF file then runs on our engine, even where there is a llama-server.
std::unique_ptr<Engine> load_builtin(const ModelOptions& options, const Progress& progress);

// The flags that change the inside of a model.
struct EditOptions {
  std::vector<std::string> off;
  std::string steer_file;
  double strength = 1;
  std::string layers;  // "10-20"

  bool any() const { return !off.empty() || !steer_file.empty(); }
};

std::shared_ptr<Engine> with_edits(const std::shared_ptr<Engine>& engine, const EditOptions& options);

struct ServeOptions {
  ModelOptions model;
  ServiceOptions service;
  bool no_open = false;
  bool no_model = false;
  bool json = false;
};
void serve(const ServeOptions& options);
void check(const ServeOptions& options);

struct AskOptions {
  ModelOptions model;
  EditOptions edits;
  Question question;
  Dials dials;
  std::optional<std::int64_t> seed;
  Leash leash;
  bool guesses = false;
  bool experts = false;
  bool json = false;
};
void ask(const AskOptions& options);

struct MeasureOptions {
  ModelOptions model;
  std::string text;
  std::string cases_file;
  std::optional<std::string> system;
  std::optional<std::string> answer;
  std::optional<std::string> rival;
  EditOptions edits;
  EditOptions other_edits;
  std::optional<int> heads_at;
  bool raw = false;
  int max_tokens = Dials().max_tokens;
  std::string by = "sentence";
  std::optional<std::string> other_model;
  std::optional<Precision> other_precision;
  std::optional<std::string> other_system;
  std::optional<std::string> other_text;
  bool csv = false;
  bool json = false;
};
void score(const MeasureOptions& options);
void why(const MeasureOptions& options);
void diff(const MeasureOptions& options);
void where(const MeasureOptions& options);
void patch(const MeasureOptions& options);

struct CasesOptions {
  std::string file;
  ModelOptions model;  // Its name and precision are each of those below in turn.
  std::vector<std::string> models;
  std::vector<Precision> precisions;
  std::vector<std::string> systems;
  EditOptions edits;
  CaseMatch match = CaseMatch::kContains;
  int max_tokens = kUsualCaseTokens;
  bool csv = false;
  bool json = false;
};
void cases(const CasesOptions& options);

struct SteerOptions {
  ModelOptions model;
  std::string toward;
  std::string away;
  std::string out;
  bool json = false;
};

void steer(const SteerOptions& options);

struct BookOptions {
  std::string model;
  std::string text;
  std::map<PartKind, std::string> parts;
  std::vector<std::string> permanent;
  std::vector<std::string> temporary;
  std::vector<std::string> notes;
  std::string chat_file;
  std::string card_file;
  std::vector<std::string> lorebook_files;
  std::vector<std::string> preset_files;
  std::optional<std::string> user;
  std::optional<int> card_greeting;
  std::optional<int> lore_budget;
  std::optional<int> context;
  std::optional<int> answer_room;
  bool thinking = false;
  bool prompt = false;
  bool json = false;
};
void book(const BookOptions& options);

struct ListOptions {
  std::string search;
  bool json = false;
};
void list_conversations(const ListOptions& options);

struct ExportOptions {
  int id = 0;
  bool html = false;
  bool sillytavern = false;
  bool report = false;
  std::string author;
  std::optional<AnswerId> answer;
  bool alone = false;
  bool json = false;
};
void export_conversation(const ExportOptions& options);

struct ImportOptions {
  std::string file;
  bool json = false;
};
void import_conversation(const ImportOptions& options);

struct TokenizeOptions {
  std::string model;
  std::string vocabulary;
  std::string file = "-";
  bool json = false;
};
void tokenize(const TokenizeOptions& options);

struct SampleOptions {
  std::string scores_file;
  std::string negative_scores_file;
  TokenIds history;
  std::size_t prompt_length = 0;
  TokenIds breaker_ids;
  std::optional<double> mirostat_mu;
  std::optional<double> adaptive_mean;
  Dials dials;
  std::optional<std::int64_t> seed;
  bool json = false;
};
void sample(const SampleOptions& options);

struct BpeOptions {
  int merges = 0;
  std::string file = "-";
  bool json = false;
};
void bpe(const BpeOptions& options);

struct TrainOptions {
  std::optional<std::string> file;
  std::string out;
  training::Plan plan;
  bool chat = false;
  int threads = 0;
  bool json = false;
};
void train(const TrainOptions& options);

struct PackOptions {
  std::string model;
  std::string out;
  bool json = false;
};
void pack(const PackOptions& options);

struct CostOptions {
  std::string model;
  std::string device = "h100-sxm";
  std::optional<double> memory_gb;
  std::optional<double> bandwidth_gbs;
  std::optional<double> tflops;
  int devices = 1;
  int context = 0;
  double bits = 16;
  bool json = false;
};
void cost(const CostOptions& options);

struct BenchOptions {
  ModelOptions model;
  int prompt_tokens = 512;
  int answer_tokens = 64;
  int runs = 5;
  bool json = false;
};
void bench(const BenchOptions& options);

}  // namespace seeit::cli
