#include <algorithm>
#include <future>

#include "api/json/inspect_json.h"
#include "api/json/parts_json.h"
#include "book/asking.h"
#include "cli/measure.h"
#include "cli/terminal.h"
#include "conversation/answer_json.h"
#include "sampling/dials_json.h"
#include "support/files.h"

namespace seeit::cli {
namespace {

void print_guesses(const Token& token) {
  const std::string pick = fmt::format("{:<16}", visible(token.label));
  std::string line = fmt::format("{} {:>6} │", takes_colour(stdout) ? coloured_by_odds(pick, token.p) : pick,
                                 percent(token.p));
  for (const Guess& guess : token.top) line += fmt::format(" {} {} ", visible(guess.label), percent(guess.p));
  fmt::print("{} {} others {}\n", line, token.rest_count, percent(token.rest));
}

// Writes the answer to standard output as it comes, and reasoning to standard error.
class AnswerPrinter {
 public:
  explicit AnswerPrinter(const Dials& dials) {
    for (const std::string& stop : dials.stop) hold_back_ = std::max(hold_back_, stop.size());
  }

  void add(const Token& token) {
    if (token.part == Token::Part::kReasoning) {
      fmt::print(stderr, fmt::runtime(takes_colour(stderr) ? "\x1B[2m{}\x1B[0m" : "{}"),
                 harmless(token.text));
      return;
    }
    waiting_.push_back({token.text, token.p});
    received_ += token.text.size();
    // Text that may turn out to begin a stop string has to wait.
    while (!waiting_.empty() && printed_ + waiting_.front().text.size() + hold_back_ <= received_)
      print_next(received_);
  }

  void finish(const std::string& text) {
    while (!waiting_.empty() && printed_ < text.size()) print_next(text.size());
    fmt::print("\n");
  }

 private:
  struct Piece {
    std::string text;
    double p;
  };

  void print_next(std::size_t end) {
    const std::string text = waiting_.front().text.substr(0, end - printed_);
    fmt::print("{}",
               takes_colour(stdout) ? coloured_by_odds(harmless(text), waiting_.front().p) : harmless(text));
    std::fflush(stdout);
    printed_ += text.size();
    waiting_.erase(waiting_.begin());
  }

  std::size_t hold_back_ = 0;
  std::size_t received_ = 0;
  std::size_t printed_ = 0;
  std::vector<Piece> waiting_;
};

void print_figures(const Answer& answer, const Ending& ending) {
  std::fflush(stdout);
  if (takes_colour(stdout) && takes_colour(stderr)) fmt::print(stderr, "\n{}\n", odds_legend());
  const Timing& timing = ending.timing;
  fmt::print(
      stderr, "{}\n{} tokens sent, {} written · first token {:.0f} ms{} · total {:.2f} s · seed {}\n",
      harmless(explain(ending)), answer.prompt_ids.size(), answer.tokens.size(),
      timing.first_token_ms.value_or(0),
      timing.decoded > 0 ? fmt::format(" · {:.1f} tokens/s", 1000 * timing.decoded / timing.decode_ms) : "",
      timing.total_ms / 1000, answer.seed);
  if (!answer.model.edits.empty()) fmt::print(stderr, "Edited: {}\n", harmless(answer.model.edits.summary()));
  if (answer.tokens.empty()) return;
  const Token& hardest = **std::ranges::min_element(answer.tokens, {}, [](const auto& token) {
    return token->is_forced() ? token->allowed.value_or(1) : 1;
  });
  if (hardest.is_forced() && hardest.allowed < 1) {
    fmt::print(stderr, "At {} the model gave {} to what the format allows. It wanted {}.\n",
               visible(hardest.label), percent(hardest.allowed.value_or(1)), visible(hardest.top[0].label));
  }
  for (const StageReport& stage : answer.tokens[0]->stages) {
    if (!stage.skipped.empty()) fmt::print(stderr, "{} did nothing. {}\n", stage.name, stage.skipped);
  }
}

void print_choices(const ChoiceOdds& odds) {
  std::fflush(stdout);
  for (const ChoiceOdds::Choice& choice : odds.choices)
    fmt::print(stderr, "{:>14}  {}{}\n", odds_text(choice.logprob), harmless(choice.text),
               choice.picked ? "  (picked)" : "");
  if (std::ranges::any_of(odds.choices, &ChoiceOdds::Choice::picked) && !odds.choices[0].picked)
    fmt::print(stderr, "Token by token, it picked another text than the one that is likeliest as a whole.\n");
}

// Gives the routing of the pass that scored each token, which is that of the token before it.
Routing routing_of(Engine& engine, const Answer& answer) {
  if (answer.tokens.empty()) return {};
  TokenIds read = answer.prompt_ids;
  for (const auto& token : answer.tokens) read.push_back(token->id);
  read.pop_back();
  return wait_for([&] { return route(engine, read, static_cast<int>(answer.prompt_ids.size()) - 1); });
}

void print_experts(const Answer& answer, const Routing& routing) {
  for (std::size_t token = 0; token < routing.size(); ++token) {
    fmt::print("\n{}\n", visible(answer.tokens[token]->label));
    for (std::size_t layer = 0; layer < routing[token].size(); ++layer) {
      std::string line;
      for (const auto& [expert, weight] : routing[token][layer])
        line += fmt::format("  {:>6} {:.2f}", fmt::format("{}.{}", layer, expert), weight);
      if (!line.empty()) fmt::print("{}\n", line);
    }
  }
}

}  // namespace

void ask(const AskOptions& options) {
  Book book{.question = options.question};
  if (book.question.text == "-") book.question.text = read_text_file("-");
  const Progress progress = terminal_progress();
  std::promise<Ending> ended;
  // Only the built-in engine lets us inside, so a GGUF file then stays away from llama-server.
  const bool needs_ours = (options.edits.any() || options.experts) && options.model.served.empty();
  const std::shared_ptr<Engine> engine =
      with_edits((needs_ours ? load_builtin : cli::load_engine)(options.model, progress), options.edits);
  const ModelInfo& info = engine->info();
  if (options.experts) require_experts(*engine);
  if (!info.chats && !book.question.raw)
    progress.notice(info.name + " is a base model: it continues your text.");
  if (book.question.thinking && !info.thinks) progress.notice(info.name + " has no thinking to switch on.");

  Answer answer = begin_answer(book, {}, options.dials, info, TokenCounter(text_of(*engine)));
  answer.seed = choose_seed(options.seed);
  answer.leash = options.leash;
  const Json used = to_json(answer.dials);
  const Json asked = changed_dials(options.dials);
  for (const auto& dial : asked.items()) {
    if (used[dial.key()] != dial.value())
      progress.notice(fmt::format("{} is off. {}", dial.key(), info.abilities.missing_dials.at(dial.key())));
  }
  AnswerPrinter printer(options.dials);
  const bool as_text = !options.json && !options.guesses;
  Listener listener;
  listener.on_token = [&](Token token, const Timing&) {
    if (as_text) printer.add(token);
    if (options.guesses) print_guesses(token);
    answer.tokens.push_back(std::make_shared<Token>(std::move(token)));
  };
  listener.on_end = [&](Ending ending) { ended.set_value(std::move(ending)); };
  std::future<Ending> future = ended.get_future();
  engine->generate(request_for(answer), std::move(listener));
  const Ending& ending = answer.ending.emplace(future.get());

  if (as_text) printer.finish(ending.text);
  if (ending.stop == Stop::kError) throw Error("{}", ending.detail);
  const Routing routing = options.experts ? routing_of(*engine, answer) : Routing();
  const bool has_chosen = !answer.dials.choices.empty() && !ending.text.empty() && engine->reads().text_odds;
  const ChoiceOdds choices =
      has_chosen ? wait_for([&] { return weigh_choices(*engine, answer); }) : ChoiceOdds();
  if (!options.json) {
    print_choices(choices);
    print_experts(answer, routing);
    return print_figures(answer, ending);
  }
  Json json = to_json(answer);
  if (has_chosen) json.update(to_json(choices));
  for (std::size_t token = 0; token < routing.size(); ++token)
    json["tokens"][token]["experts"] = to_json(routing[token]);
  for (const char* name : {"id", "parent", "fork", "book", "dropped", "note_trip", "prefill"})
    json.erase(name);  // They place an answer in a conversation.
  json.update({{"model", info.name},
               {"revision", or_null(info.revision)},
               {"precision", info.precision},
               {"identity", answer.model.identity()}});
  if (!answer.model.edits.empty()) json["edits"] = to_json(answer.model.edits);
  fmt::print("{}\n", dump(json));
}

}  // namespace seeit::cli
