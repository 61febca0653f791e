// Reads the command line. docs/command-line.md describes it.
#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/commands.h"
#include "cli/dial_flags.h"
#include "cli/terminal.h"
#include "sampling/dials_json.h"
#include "support/draft.h"
#include "support/machine.h"
#include "system/bus_errors.h"

namespace seeit::cli {
namespace {

constexpr const char* kModelHelp =
    "A Hugging Face id, a folder, a GGUF file or owner/repo:Q4_K_M. The default is Qwen/Qwen3-0.6B";
constexpr const char* kJsonHelp = "Print one JSON object";
constexpr const char* kSeedHelp = "The same seed and dials give the same picks. Random unless set";

// Each command's options live as long as its callback.
template <class Options>
Options& on_run(CLI::App& command, void (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  command.final_callback([options, run] { run(*options); });
  command.add_flag("--json", options->json, kJsonHelp);
  return *options;
}

void add_precision_flag(CLI::App& command, const char* flag, std::optional<Precision>& precision,
                        const char* help) {
  const auto set = [&](const std::string& name) {
    precision = named_field<Precision>({{"precision", name}}, "precision", kPrecisionNames);
  };
  command.add_option_function<std::string>(flag, set, help)->check(CLI::IsMember({"int8", "int4", "full"}));
}

void add_model_flags(CLI::App& command, ModelOptions& model) {
  command.add_option("-m,--model", model.name, kModelHelp);
  add_precision_flag(command, "--precision", model.engine.precision,
                     "The default is 8 bits for safetensors, and a GGUF file's own weights");
  command.add_option("--context", model.engine.context, "In tokens. The default is the model's own")
      ->check(CLI::Range(2, 1 << 24));
  command.add_option("-t,--threads", model.engine.threads, "The default is one for each available core")
      ->check(CLI::Range(1, 1024));
}

// `given` holds the dials that differ from the table's own for this command.
void add_dial_flags(CLI::App& command, Dials& dials, const Json& given) {
  const auto values = std::make_shared<std::map<std::string_view, std::vector<std::string>>>();
  for (const DialDefinition& dial : dial_table()) {
    command.add_option(std::string(dial.flags), (*values)[dial.name], std::string(dial.does))
        ->allow_extra_args(false)
        ->type_name(is_list(dial) ? "ITEM" : "VALUE")
        ->group(fmt::format("Dials: {}", dial.group));
  }
  command.parse_complete_callback([values, given, &dials] {
    Json json = given;
    for (const DialDefinition& dial : dial_table()) {
      if (const auto& typed = values->at(dial.name); !typed.empty())
        json[dial.name] = flag_value(dial, typed);
    }
    dials = read_dials(json);
  });
}

void add_ids_flag(CLI::App& command, const char* flag, TokenIds& ids, const char* help) {
  command.add_option_function<std::string>(
      flag, [flag, &ids](const std::string& text) { ids = parse_ids(text, flag); }, help);
}

void add_engine_flags(CLI::App& command, ModelOptions& model) {
  add_model_flags(command, model);
  command.add_option("--engine", model.served,
                     "builtin, or a served engine's URL or name. --model is then its name there");
  command.add_option("--engines", model.engines_file,
                     "The engines file. The default is engines.json in the data folder");
}

// `prefix` is "--", or "--other-" for the other side of a diff.
void add_edit_flags(CLI::App& command, EditOptions& edits, const std::string& prefix = "--") {
  command
      .add_option(prefix + "off", edits.off, "Switch off head:9.6, mixer:9 or mlp:5. It can be given again")
      ->allow_extra_args(false);
  CLI::Option* steer =
      command.add_option(prefix + "steer", edits.steer_file, "A control vector, as a GGUF file");
  command.add_option(prefix + "strength", edits.strength, "How hard that vector pushes")
      ->check(CLI::Range(-Steer::kMaxStrength, Steer::kMaxStrength))
      ->needs(steer)
      ->capture_default_str();
  command.add_option(prefix + "steer-layers", edits.layers, "Only these of its layers: 10-20")->needs(steer);
}

void add_service_flags(CLI::App& command, ServeOptions& options) {
  add_engine_flags(command, options.model);
  ServiceOptions& service = options.service;
  command.add_option("--port", service.port, "0 takes any free port")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command.add_flag("--share", service.share, "Let the room follow on their phones");
  command.add_option("--public-url", service.public_url,
                     "The address that a proxy on this machine serves it at");
}

void add_serve(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("serve", "Open the wall in a browser");
  ServeOptions& options = on_run(command, serve);
  add_service_flags(command, options);
  command.add_flag("--no-open", options.no_open, "Only print the link");
  command.add_flag("--no-model", options.no_model, "Start without a model, to replay stored conversations");
}

void add_check(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("check", "Before a talk: try the model, its speed, the disk and the link");
  add_service_flags(command, on_run(command, check));
}

void add_ask(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("ask", "Watch the model answer in the terminal");
  AskOptions& options = on_run(command, ask);
  command.add_option("TEXT", options.question.text, "The question, or - to read it from standard input")
      ->required();
  add_engine_flags(command, options.model);
  add_edit_flags(command, options.edits);
  command.add_flag("--raw", options.question.raw, "Skip the chat template");
  command.add_option_function<std::string>(
      "--system", [&](const std::string& text) { options.question.system = text; }, "A system prompt");
  command.add_flag("--thinking", options.question.thinking, "Let a reasoning model think first");
  command.add_flag("--guesses", options.guesses, "Print each token's top guesses")->excludes("--json");
  command.add_flag("--experts", options.experts, "Also give the experts that were chosen for each token");
  command.add_option("--seed", options.seed, kSeedHelp);
  command.add_option("--loop-repeats", options.leash.loop_repeats, "End a loop after this many rounds")
      ->check(CLI::Range(2, 1000));
  command
      .add_option("--reasoning-tokens", options.leash.reasoning_tokens, "Close the reasoning after this many")
      ->check(CLI::NonNegativeNumber);
  add_dial_flags(command, options.dials, Json::object());
}

MeasureOptions& add_measure_flags(CLI::App& command, void (*run)(const MeasureOptions&),
                                  const char* about_answer) {
  MeasureOptions& options = on_run(command, run);
  command.add_option("TEXT", options.text, "The prompt, or - to read it from standard input");
  add_model_flags(command, options.model);
  add_edit_flags(command, options.edits);
  command.add_flag("--raw", options.raw, "Skip the chat template");
  command.add_option("--system", options.system, "A system prompt");
  command.add_option("--answer", options.answer, about_answer);
  if (run != diff)
    command.add_option("--rather-than", options.rival, "A rival, to measure the answer's lead over");
  command.add_option("--cases", options.cases_file,
                     "In place of TEXT, a CSV or JSON Lines file with prompt, answer and system");
  command.add_flag("--csv", options.csv, "Print the table as CSV")->excludes("--json");
  return options;
}

void add_measures(CLI::App& app) {
  constexpr const char* kAboutAnswer = "The default is what the model writes at temperature 0";
  add_measure_flags(*app.add_subcommand("score", "Give the odds of each token of an answer, or of a text"),
                    score, "Without one, the text itself is scored");

  CLI::App& blame = *app.add_subcommand("why", "Find which words of a prompt made an answer likely");
  MeasureOptions& asked = add_measure_flags(blame, why, kAboutAnswer);
  blame.add_option("--by", asked.by, "What is left out at a time")
      ->check(CLI::IsMember({"sentence", "word"}))
      ->capture_default_str();

  CLI::App& compare = *app.add_subcommand("diff", "Score one answer under two prompts, models or precisions");
  MeasureOptions& options = add_measure_flags(compare, diff, kAboutAnswer);
  compare.add_option("--other-model", options.other_model);
  add_precision_flag(compare, "--other-precision", options.other_precision, "");
  compare.add_option("--other-system", options.other_system);
  compare.add_option("--other-text", options.other_text);

  add_edit_flags(compare, options.other_edits, "--other-");

  CLI::App& find = *app.add_subcommand("where", "Find which heads and MLPs made an answer likely");
  MeasureOptions& sought = add_measure_flags(find, where, kAboutAnswer);

  CLI::App& copy = *app.add_subcommand("patch", "Find where another prompt's state turns the answer");
  MeasureOptions& patched = add_measure_flags(copy, patch, kAboutAnswer);
  copy.add_option("--from", patched.other_text, "The other prompt");
  copy.add_option("--heads-at", patched.heads_at,
                  "Patch each head at this position, from 0, in place of the residual");

  for (const auto& [command, tokens] : {std::pair(&blame, &asked.max_tokens),
                                        {&compare, &options.max_tokens},
                                        {&find, &sought.max_tokens},
                                        {&copy, &patched.max_tokens}})
    command->add_option("--max-tokens", *tokens, "For an answer that the model writes")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
}

void add_steer(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("steer", "Make a steering vector from examples");
  SteerOptions& options = on_run(command, steer);
  add_model_flags(command, options.model);
  command.add_option("--toward", options.toward, "A file with an example on each line")->required();
  command.add_option("--away", options.away, "The same for what to move away from")->required();
  command.add_option("--out", options.out, "The GGUF file to write, which llama.cpp also reads")->required();
}

void add_book(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("book", "Count what a model would be sent, and see what drops out");
  BookOptions& options = on_run(command, book);
  command.add_option("TEXT", options.text, "The new message, or - to read it from standard input");
  command.add_option("-m,--model", options.model, kModelHelp);
  command.add_option("--chat", options.chat_file,
                     "A SillyTavern chat, an exported conversation, or a JSON list of messages");
  command.add_option("--card", options.card_file, "A character card: JSON, PNG or CHARX");
  command.add_option("--lorebook", options.lorebook_files, "A lorebook. It can be given again")
      ->allow_extra_args(false);
  command.add_option("--preset", options.preset_files, "A SillyTavern preset. It can be given again")
      ->allow_extra_args(false);
  command.add_option("--user", options.user, "Your name, for {{user}}");
  command
      .add_option("--card-greeting", options.card_greeting,
                  "Which of the card's greetings, from 1; 0 for none")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--lore-budget", options.lore_budget,
                     "In tokens. The default is a quarter of the context");
  command.add_option("--context", options.context, "In tokens. The default is the model's own");
  command.add_option("--answer-room", options.answer_room, "The tokens to keep free for the answer");
  command.add_option("--note", options.notes, "A note for the whiteboard")->allow_extra_args(false);
  command.add_option("--permanent", options.permanent, "A part that never drops")->allow_extra_args(false);
  command.add_option("--temporary", options.temporary, "A part that may drop")->allow_extra_args(false);
  command.add_flag("--thinking", options.thinking, "Let a reasoning model think first");
  command.add_flag("--prompt", options.prompt, "Print only the exact text")->excludes("--json");
  for (const PartDefinition& part : part_table()) {
    if (!part.written && part.kind != PartKind::kSystem) continue;
    std::string flag = fmt::format("--{}", part.name);
    std::ranges::replace(flag, '_', '-');
    const auto set = [&options, kind = part.kind](const std::string& text) { options.parts[kind] = text; };
    command.add_option_function<std::string>(flag, set, std::string(part.means))
        ->group("Parts: a text, or @FILE");
  }
}

void add_library(CLI::App& app) {
  CLI::App& list = *app.add_subcommand("conversations", "List the stored conversations");
  list.add_option("SEARCH", on_run(list, list_conversations).search, "Only those that have this text");

  CLI::App& out = *app.add_subcommand(
      "export", "Print a stored conversation as JSON, as one HTML page or as a SillyTavern chat");
  ExportOptions& options = on_run(out, export_conversation);
  out.add_option("ID", options.id)->required();
  out.add_flag("--html", options.html, "A page whose tokens show their guesses")->excludes("--json");
  out.add_flag("--sillytavern", options.sillytavern, "A SillyTavern chat, with branches as swipes")
      ->excludes("--json")
      ->excludes("--html");
  out.add_option("--answer", options.answer,
                 "With --html or --sillytavern, the last answer. The default is the newest");
  out.add_flag("--alone", options.alone, "Leave out the chat before it")->needs("--html");

  CLI::App& in =
      *app.add_subcommand("import", "Store an exported conversation, a card, a lorebook, a preset or a chat");
  in.add_option("FILE", on_run(in, import_conversation).file)->required();
}

void add_tokenize(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("tokenize", "Print a text's tokens and their ids");
  TokenizeOptions& options = on_run(command, tokenize);
  command.add_option("FILE", options.file, "UTF-8 text. The default is standard input");
  CLI::Option_group& source = *command.add_option_group("Vocabulary");
  source.add_option("--vocab", options.vocabulary, "A built-in vocabulary")
      ->check(CLI::IsMember({"gpt2", "o200k_base"}));
  source.add_option("-m,--model", options.model, "A Hugging Face id, a folder or a GGUF file");
  source.require_option(1);
}

void add_sample(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("sample", "Run the funnel on scores from a file");
  SampleOptions& options = on_run(command, sample);
  command.add_option("--scores", options.scores_file, "A JSON array with a score for each token id")
      ->required();
  add_ids_flag(command, "--history", options.history, "The ids so far, for the penalties: 1,2,3");
  command.add_option("--prompt-length", options.prompt_length,
                     "How many of those are the prompt. The default is 0");
  command.add_option("--negative-scores", options.negative_scores_file,
                     "The negative prompt's scores, for CFG");
  add_ids_flag(command, "--dry-breaker-ids", options.breaker_ids, "DRY's breakers, as ids");
  command.add_option("--mirostat-mu", options.mirostat_mu, "Mirostat's limit from the token before");
  command.add_option("--seed", options.seed, kSeedHelp);
  add_dial_flags(command, options.dials, {{"temperature", 1}});
}

void add_bpe(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("bpe", "Build a vocabulary from a text, a merge at a time");
  BpeOptions& options = on_run(command, bpe);
  command.add_option("FILE", options.file, "UTF-8 text. The default is standard input");
  command.add_option("--merges", options.merges, "How many to learn")
      ->required()
      ->check(CLI::Range(0, 1'000'000));
}

void add_train(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("train", "Train a tiny model from random weights, in seconds");
  TrainOptions& options = on_run(command, train);
  command.add_option("FILE", options.file,
                     "UTF-8 text, or - for standard input. The default is lab 6's text");
  command.add_option("--out", options.out, "The folder for the model")->required();
  command.add_option("--steps", options.plan.steps, "Each reads 512 tokens")
      ->check(CLI::Range(0, 100'000))
      ->capture_default_str();
  command.add_option("--seed", options.plan.seed, "The same seed gives the same weights")
      ->capture_default_str();
  command.add_option("--learning-rate", options.plan.learning_rate)->capture_default_str();
  command
      .add_option("--false-percent", options.plan.text.false_percent,
                  "How often lab 6's text states its false fact")
      ->excludes("FILE")
      ->capture_default_str();
  command.add_flag("--chat", options.chat, "Go on with lab 6's questions and answers")->excludes("FILE");
  command.add_option("-t,--threads", options.threads, "The default is one for each available core")
      ->check(CLI::Range(1, 1024));
}

void add_cost(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("cost", "Work out the ideal time of prefill and decode");
  CostOptions& options = on_run(command, cost);
  command
      .add_option("-m,--model", options.model,
                  "llama-3.1-8b, llama-3.1-70b, a config.json, a folder or a Hugging Face id")
      ->required();
  command.add_option("--device", options.device, "h100-sxm, h200-sxm, a100-sxm, rtx-4090 or this-machine")
      ->capture_default_str();
  command.add_option("--devices", options.devices, "How many share the work")->capture_default_str();
  command.add_option("--context", options.context, "Tokens in the prompt, and then in the KV cache")
      ->required();
  command.add_option("--bits", options.bits, "For each weight")->capture_default_str();
  command.add_option("--memory-gb", options.memory_gb, "In place of the device's own");
  command.add_option("--bandwidth-gbs", options.bandwidth_gbs, "In place of the device's own");
  command.add_option("--tflops", options.tflops, "In place of the device's own");
}

void add_pack(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("pack", "Pack a model for the site to download");
  PackOptions& options = on_run(command, pack);
  command.add_option("--model", options.model,
                     "A hub id, a folder or a GGUF file. The default is SmolLM2-135M-Instruct");
  command.add_option("--out", options.out, "The site's folder")->required();
}

void add_bench(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("bench", "Measure prefill and decode against this machine's memory bandwidth");
  BenchOptions& options = on_run(command, bench);
  add_model_flags(command, options.model);
  command.add_option("--prompt-tokens", options.prompt_tokens)
      ->check(CLI::Range(1, 1 << 20))
      ->capture_default_str();
  command.add_option("--answer-tokens", options.answer_tokens)
      ->check(CLI::Range(2, 1 << 20))
      ->capture_default_str();
  command.add_option("--runs", options.runs)->check(CLI::Range(1, 1000))->capture_default_str();
}

int run(int argc, char** argv) {
  CLI::App app("See It Think: watch a language model choose each token.", "seeit");
  app.set_version_flag("--version", "seeit " SEEIT_VERSION);
  app.footer("To begin, run: seeit serve");
  app.require_subcommand(1);
  if (argc == 1) app.failure_message(CLI::FailureMessage::help);
  for (const auto add : {add_serve, add_check, add_ask, add_measures, add_steer, add_book, add_library,
                         add_tokenize, add_sample, add_bpe, add_train, add_cost, add_pack, add_bench})
    add(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return app.exit(failure);
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("Cannot write the output. Is the disk full?");
  return 0;
}

}  // namespace
}  // namespace seeit::cli

int main(int argc, char** argv) {
  seeit::use_one_heap();
  // A write past a limit on file sizes then fails as on a full disk, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  seeit::explain_bus_errors();
  seeit::Draft::remove_all_on_signals();
  try {
    return seeit::cli::run(argc, argv);
  } catch (const std::exception& failure) {
    seeit::cli::print_error(seeit::explain(failure));
    return 1;
  }
}
