#include "text/go_template.h"

#include <fmt/ranges.h>

#include <map>
#include <span>
#include <vector>

#include "support/json.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTemplateBytes = 64'000;
constexpr int kMaxBrackets = 32;

// Ollama joins messages in a row from one side, and gives a template all system messages as one text too.
constexpr std::string_view kGatherMessages =
    "{% set go = namespace(list=[], system=[], last=none, System='', Prompt='', Response='') %}"
    "{% for m in messages %}"
    "{% if m.role == 'system' %}{% set go.system = go.system + [m.content] %}{% endif %}"
    "{% if go.last and go.last.Role == m.role %}"
    "{% set go.last = {'Role': m.role, 'Content': go.last.Content + '\\n\\n' + m.content} %}"
    "{% else %}{% if go.last %}{% set go.list = go.list + [go.last] %}{% endif %}"
    "{% set go.last = {'Role': m.role, 'Content': m.content} %}{% endif %}"
    "{% endfor %}"
    "{% if go.last %}{% set go.list = go.list + [go.last] %}{% endif %}";

[[noreturn]] void refuse_go(std::string_view what) {
  throw Error(
      "The template that Ollama keeps for it has {}, which only Ollama can run. Start Ollama, and run "
      "`seeit serve --engine localhost:11434`.",
      excerpt(what));
}

// Jinja's lexers differ in the escapes that they know, so only the common ones are used.
std::string jinja_text(std::string_view text) {
  std::string literal = "'";
  for (const char c : text) {
    if (c == '\\' || c == '\'' || c == '\n' || c == '\r') literal += '\\';
    literal += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return literal + "'";
}

class GoTranslator {
 public:
  // With `stop_at_response`, nothing is written after .Response, so the model writes on from there.
  GoTranslator(std::string_view source, bool stop_at_response) : stops_(stop_at_response) {
    static const Regex action(
        R"(\{\{-?\s*/\*[\s\S]*?\*/\s*-?\}\}|\{\{(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`}]|\}(?!\}))*\}\})");
    std::string_view text;
    bool trims_next = false;
    action.split(source, [&](std::string_view piece, bool is_action) {
      if (!is_action) {
        text = trims_next ? piece.substr(std::min(piece.size(), piece.find_first_not_of(kSpaces))) : piece;
        return;
      }
      piece = piece.substr(2, piece.size() - 4);
      if (piece.size() > 1 && piece[0] == '-' && kSpaces.find(piece[1]) != std::string_view::npos) {
        piece.remove_prefix(1);
        text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
      }
      trims_next = piece.size() > 1 && piece.ends_with('-');
      if (trims_next) piece.remove_suffix(1);
      write_text(std::exchange(text, {}));
      if (!trim(piece).starts_with("/*")) write_action(piece);
    });
    write_text(text);
    if (blocks_.size() != 1) refuse_go("a block with no end");
  }

  const std::string& jinja() const { return jinja_; }

 private:
  static constexpr std::string_view kSpaces = " \t\r\n";

  struct Block {
    std::string end;  // The tags that close it.
    std::string dot;  // What "." stands for within it.
    std::map<std::string, std::string> variables;
  };

  void write_text(std::string_view text) {
    if (!text.empty() && !stopped_) jinja_ += "{{ " + jinja_text(text) + " }}";
  }

  void write_action(std::string_view action) {
    static const Regex word(R"("(?:[^"\\]|\\.)*"|`[^`]*`|:=|[(),|=]|[^\s(),|=:]+)");
    const std::vector<std::string_view> all = word.matches(action);
    words_ = all;
    if (accept("end")) {
      if (blocks_.size() == 1) refuse_go("an end with no block");
      jinja_ += blocks_.back().end;
      blocks_.pop_back();
    } else if (accept("else")) {
      if (blocks_.size() == 1) refuse_go("an else with no block");
      blocks_.back().dot = blocks_[blocks_.size() - 2].dot;
      jinja_ += accept("if") ? "{% elif " + pipeline() + " %}" : "{% else %}";
    } else if (accept("if")) {
      jinja_ += "{% if " + pipeline() + " %}";
      blocks_.push_back({"{% endif %}", blocks_.back().dot});
    } else if (accept("with")) {
      const std::string value = pipeline();
      jinja_ += "{% if " + value + " %}";
      blocks_.push_back({"{% endif %}", value});
    } else if (accept("range")) {
      write_range();
    } else if (accept("continue") || accept("break")) {
      jinja_ += fmt::format("{{% {} %}}", all[0]);
    } else if (all.size() > 2 && (all[1] == ":=" || all[1] == "=")) {
      words_ = words_.subspan(2);
      const std::string value = pipeline();
      jinja_ += fmt::format("{{% set {} = {} %}}", all[1] == "=" ? variable(all[0]) : declare(all[0]), value);
    } else {
      const bool was_stopped = stopped_;
      const std::string value = pipeline();
      if (!was_stopped) jinja_ += "{{ " + value + " }}";
    }
    if (!words_.empty()) refuse_go(trim(action));
  }

  // "range LIST", "range $item := LIST" or "range $index, $item := LIST".
  void write_range() {
    const auto declares = std::ranges::find(words_, ":=");
    const auto names = words_.first(declares == words_.end() ? 0 : declares - words_.begin());
    if (declares != words_.end()) words_ = words_.subspan(names.size() + 1);
    const std::string item = fmt::format("item{}", ++names_made_);
    jinja_ += fmt::format("{{% for {} in ({} or []) %}}", item, pipeline());
    blocks_.push_back({"{% endfor %}", item});
    if (names.size() > 1) jinja_ += fmt::format("{{% set {} = loop.index0 %}}", declare(names.front()));
    if (!names.empty()) jinja_ += fmt::format("{{% set {} = {} %}}", declare(names.back()), item);
  }

  // Variables live in one namespace, since a Jinja loop would otherwise forget what is set within it.
  std::string declare(std::string_view name) {
    return blocks_.back().variables[std::string(name)] = fmt::format("go.v{}", ++names_made_);
  }

  std::string variable(std::string_view name) const {
    if (name == "$") return "root";
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
      if (const auto found = block->variables.find(std::string(name)); found != block->variables.end())
        return found->second;
    }
    refuse_go(name);
  }

  bool accept(std::string_view word) {
    if (words_.empty() || words_[0] != word) return false;
    words_ = words_.subspan(1);
    return true;
  }

  std::string pipeline() {
    std::string value = command({});
    while (accept("|")) value = command(value);
    return value;
  }

  std::string command(const std::string& piped) {
    if (words_.empty()) refuse_go("an empty action");
    const std::string_view name = words_[0];
    const bool is_call =
        name[0] >= 'a' && name[0] <= 'z' && name != "true" && name != "false" && name != "nil";
    if (!is_call) return operand();
    words_ = words_.subspan(1);
    std::vector<std::string> arguments;
    while (!words_.empty() && words_[0] != ")" && words_[0] != "|") arguments.push_back(operand());
    if (!piped.empty()) arguments.push_back(piped);
    return "(" + call(name, arguments) + ")";
  }

  std::string operand() {
    static const Regex plain(R"(^(?:-?[0-9]+|true|false)$)");
    static const Regex path(R"(^(?:\$\w*)?(?:\.\w+)*\.?$)");
    const std::string_view word = words_[0];
    words_ = words_.subspan(1);
    if (word == "(") {
      if (++brackets_ > kMaxBrackets) refuse_go("too many brackets");
      std::string value = pipeline();
      --brackets_;
      if (words_.empty() || words_[0] != ")") refuse_go("a bracket with no end");
      const char* const end = words_[0].data() + 1;
      words_ = words_.subspan(1);
      // A field may follow the bracket at once, as in (index .Messages 0).Role.
      if (words_.empty() || words_[0].data() != end || path.matches(words_[0]).empty()) return value;
      value += words_[0];
      words_ = words_.subspan(1);
      return value;
    }
    if (word == "nil") return "none";
    if (word == "currentDate") return call(word, {});
    if (!plain.matches(word).empty()) return std::string(word);
    if (word[0] == '`') return jinja_text(word.substr(1, word.size() - 2));
    if (const Json text = Json::parse(word, nullptr, false); text.is_string())
      return jinja_text(text.get<std::string>());
    if (path.matches(word).empty()) refuse_go(word);
    if (stops_ && word.ends_with(".Response")) stopped_ = true;
    if (word == ".") return blocks_.back().dot;
    const std::size_t dot = std::min(word.find('.'), word.size());
    return (dot == 0 ? blocks_.back().dot : variable(word.substr(0, dot))) + std::string(word.substr(dot));
  }

  static std::string call(std::string_view name, const std::vector<std::string>& arguments) {
    // The key is a function's name and its number of arguments.
    static const std::map<std::pair<std::string_view, std::size_t>, std::string_view> forms = {
        {{"ne", 2}, "{0} != {1}"},
        {{"lt", 2}, "{0} < {1}"},
        {{"le", 2}, "{0} <= {1}"},
        {{"gt", 2}, "{0} > {1}"},
        {{"ge", 2}, "{0} >= {1}"},
        {{"not", 1}, "not {0}"},
        {{"len", 1}, "({0} or []) | length"},
        {{"index", 2}, "{0}[{1}]"},
        {{"slice", 2}, "{0}[{1}:]"},
        {{"slice", 3}, "{0}[{1}:{2}]"},
        {{"json", 1}, "{0} | tojson"},
        {{"currentDate", 0}, "strftime_now('%Y-%m-%d')"},
        {{"toTypeScriptType", 1}, "'any'"}};  // Only tools are described with this, and none are sent.
    const auto at = [&](std::size_t index) { return index < arguments.size() ? arguments[index] : ""; };
    if (const auto form = forms.find({name, arguments.size()}); form != forms.end())
      return fmt::format(fmt::runtime(form->second), at(0), at(1), at(2));
    if (arguments.empty()) refuse_go(name);
    const std::span rest = std::span(arguments).subspan(1);
    if (name == "eq") return fmt::format("{} in [{}]", at(0), fmt::join(rest, ", "));
    if (name == "and" || name == "or")
      return fmt::format("{}", fmt::join(arguments, fmt::format(" {} ", name)));
    if (name != "printf" || !at(0).starts_with('\'')) refuse_go(name);
    std::string joined = at(0);
    std::size_t from = 0;
    for (const std::string& value : rest) {
      from = joined.find('%', from);
      if (from == std::string::npos || joined[from + 1] != 's') refuse_go(at(0));
      const std::string insert = "' + " + value + " + '";
      joined.replace(from, 2, insert);
      from += insert.size();
    }
    return joined;
  }

  bool stops_;
  bool stopped_ = false;
  int names_made_ = 0;
  int brackets_ = 0;
  std::span<const std::string_view> words_;  // What is left of the action that is being read.
  std::vector<Block> blocks_ = {{"", "root"}};
  std::string jinja_;
};

std::string with_root(std::string_view fields, const std::string& body) {
  return fmt::format("{{% set root = {{{}, 'Think': {}, 'IsThinkSet': true}} %}}{}", fields,
                     body.find("root.Think") == std::string::npos ? "false" : "enable_thinking", body);
}

// An older template describes one exchange, and Ollama runs it once for each.
std::string exchange_by_exchange(std::string source) {
  if (source.find(".Response") == std::string::npos) source += "{{ .Response }}";
  constexpr std::string_view kExchange = "'System': go.System, 'Prompt': go.Prompt, 'Response': go.Response";
  return fmt::format(
      "{{% for m in go.list %}}"
      "{{% if (m.Role == 'system' and go.Prompt) or (m.Role != 'assistant' and go.Response) %}}{}"
      "{{% set go.System = '' %}}{{% set go.Prompt = '' %}}{{% set go.Response = '' %}}{{% endif %}}"
      "{{% if m.Role == 'system' %}}{{% set go.System = m.Content %}}"
      "{{% elif m.Role == 'user' %}}{{% set go.Prompt = m.Content %}}"
      "{{% else %}}{{% set go.Response = m.Content %}}{{% endif %}}"
      "{{% endfor %}}{}",
      with_root(kExchange, GoTranslator(source, false).jinja()),
      with_root(kExchange, GoTranslator(source, true).jinja()));
}

}  // namespace

std::string jinja_from_ollama_template(std::string_view source) {
  static const Regex only_the_prompt(R"(^\s*(?:\{\{-?\s*\.Prompt\s*-?\}\})?\s*$)");
  if (source.size() > kMaxTemplateBytes) refuse_go(fmt::format("more than {} bytes", kMaxTemplateBytes));
  require_utf8(source, "The template that Ollama keeps for it");
  if (trim(source).empty() || !only_the_prompt.matches(source).empty()) return "";
  const std::string start(kGatherMessages);
  if (source.find(".Messages") == std::string_view::npos)
    return start + exchange_by_exchange(std::string(source));
  return start + with_root(R"('Messages': go.list, 'System': go.system | join('\n\n'), 'Response': '')",
                           GoTranslator(source, false).jinja());
}

}  // namespace seeit
