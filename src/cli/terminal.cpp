#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <memory>

#include "support/environment.h"
#include "support/machine.h"
#include "text/unicode.h"

namespace seeit::cli {
namespace {

struct Band {
  double least;
  const char* name;
  const char* style;
};

// Blue for sure to orange for unsure. The two lowest are also underlined, so colour is not the only cue.
constexpr std::array<Band, 4> kBands = {{{0.75, "75% or more", "38;5;16;48;5;111"},
                                         {0.4, "40–75%", "38;5;16;48;5;153"},
                                         {0.1, "10–40%", "4;38;5;16;48;5;223"},
                                         {0, "under 10%", "1;4;38;5;16;48;5;215"}}};

std::string show_controls(std::string_view text, bool keep_layout) {
  std::string shown;
  while (!text.empty()) {
    char32_t character = 0;
    const std::size_t length = character_length(text, &character);
    if (length == 0 || (character >= 0x7F && character < 0xA0)) {
      shown += "\uFFFD";
    } else if (!keep_layout && (character == ' ' || character == '\n')) {
      shown += character == ' ' ? "·" : "↵";
    } else if (character < ' ' && !(keep_layout && (character == '\n' || character == '\t'))) {
      shown += {'\xE2', '\x90', static_cast<char>(0x80 + character)};  // U+2400 on.
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

class ProgressPrinter {
 public:
  void report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total) {
    constexpr std::uint64_t kWorthABar = 20'000'000;
    constexpr std::uint64_t kSlowToRead = 2'000'000'000;
    if (step == Progress::Step::kReading && total < kSlowToRead) return;
    if (step == Progress::Step::kWarmingUp || step == Progress::Step::kStarting ||
        (step == Progress::Step::kPacking && total < kWorthABar))
      return;
    if (what != what_ || step != step_) {
      std::tie(step_, what_) = std::tie(step, what);
      fmt::print(stderr, "{} {}{}\n", name_in(std::array{"Downloading", "Reading", "Packing"}, step),
                 harmless(what), total > 0 ? fmt::format(" ({})", format_bytes(total)) : "");
      bar_.reset();
      if (isatty(STDERR_FILENO) != 0 && total >= kWorthABar) {
        namespace option = indicators::option;
        bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{40}, option::ShowPercentage{true},
                                                         option::ShowRemainingTime{true},
                                                         option::Stream{std::cerr});
      }
    }
    if (!bar_ || total == 0 || bar_->is_completed()) return;
    if (const std::size_t share = 100 * done / total; share != bar_->current()) bar_->set_progress(share);
  }

 private:
  Progress::Step step_{};
  std::string what_;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace

bool takes_colour(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && !environment({"NO_COLOR"});
}

std::string harmless(std::string_view text) {
  return show_controls(text, true);
}

std::string visible(std::string_view label) {
  return show_controls(label, false);
}

std::string coloured_by_odds(std::string_view text, double p) {
  if (std::isnan(p)) return std::string(text);
  const Band& band = *std::ranges::find_if(kBands, [&](const Band& b) { return p >= b.least; });
  std::string result = fmt::format("\x1B[{}m", band.style);
  // A colour that is on at a line break would fill the rest of the line.
  for (const char c : text)
    result += c == '\n' ? fmt::format("↵\x1B[0m\n\x1B[{}m", band.style) : std::string(1, c);
  return result + "\x1B[0m";
}

std::string odds_legend() {
  std::string legend = "The model's odds:";
  for (const Band& band : kBands)
    legend += " " + coloured_by_odds(fmt::format(" {} ", band.name), band.least);
  return legend;
}

std::string percent(double p) {
  if (std::isnan(p)) return "?";
  return p > 0 && p < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * p);
}

void print_report(std::FILE* stream, const Json& imported) {
  fmt::print(stream, "Read the {} “{}”.\n", field<std::string>(imported, "kind"),
             harmless(field<std::string>(imported, "name")));
  for (const auto& [list, label] : {std::pair("used", "Used:"), {"unused", "Not used:"}}) {
    for (const std::string& what : field<std::vector<std::string>>(imported, list))
      fmt::print(stream, "  {:<10}{}\n", label, harmless(what));
  }
}

void print_error(std::string_view message) {
  fmt::print(stderr, "seeit: {}\n", harmless(message));
}

Progress terminal_progress() {
  return {.report = [printer = std::make_shared<ProgressPrinter>()](
                        const auto&... news) { printer->report(news...); },
          .notice = [](const std::string& notice) { fmt::print(stderr, "{}\n", harmless(notice)); }};
}

}  // namespace seeit::cli
