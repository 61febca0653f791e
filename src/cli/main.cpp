// Reads the command line. docs/command-line.md describes it.
#include <csignal>

#include "cli/flags.h"
#include "cli/terminal.h"
#include "support/draft.h"
#include "support/machine.h"
#include "system/bus_errors.h"

namespace seeit::cli {
namespace {

void add_service_flags(CLI::App& command, ServeOptions& options) {
  add_model_flags(command, options.model);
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
  add_model_flags(command, options.model);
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
      "export",
      "Print a stored conversation as JSON, as one HTML page, as a report or as a SillyTavern chat");
  ExportOptions& options = on_run(out, export_conversation);
  out.add_option("ID", options.id)->required();
  out.add_flag("--html", options.html, "A page whose tokens show their guesses")->excludes("--json");
  out.add_flag("--sillytavern", options.sillytavern, "A SillyTavern chat, with branches as swipes")
      ->excludes("--json")
      ->excludes("--html");
  out.add_flag("--report", options.report, "One HTML file with its saved findings")
      ->excludes("--json")
      ->excludes("--html")
      ->excludes("--sillytavern");
  out.add_option("--author", options.author, "The name on the report")->needs("--report");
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
  command
      .add_option("--adaptive-mean", options.adaptive_mean, "Adaptive-p's running mean from the token before")
      ->check(CLI::Range(0.0, 1.0));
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
  for (const auto add :
       {add_serve, add_check, add_ask, add_measures, add_cases, add_steer, add_book, add_library,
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
