#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "conversation/answer.h"
#include "engine/builtin/builtin_engine.h"

// What each command does, apart from how main.cpp reads its flags. All throw on failure.
namespace seeit::cli {

struct ModelOptions {
  std::string name;  // Empty for the default.
  EngineOptions engine;
};

std::unique_ptr<Engine> load_engine(const ModelOptions& options, const Progress& progress);

struct ServeOptions {
  ModelOptions model;
  int port = 7337;
  bool no_open = false;
  bool json = false;
};
void serve(const ServeOptions& options);

struct AskOptions {
  ModelOptions model;
  Question question;
  Dials dials;
  std::optional<std::int64_t> seed;
  bool guesses = false;
  bool json = false;
};
void ask(const AskOptions& options);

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
  Dials dials;
  std::optional<std::int64_t> seed;
  bool json = false;
};
void sample(const SampleOptions& options);

struct BenchOptions {
  ModelOptions model;
  int prompt_tokens = 512;
  int answer_tokens = 64;
  int runs = 5;
  bool json = false;
};
void bench(const BenchOptions& options);

}  // namespace seeit::cli
