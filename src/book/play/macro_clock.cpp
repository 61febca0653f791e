#include "book/play/macro_clock.h"

#include <fmt/chrono.h>

#include <array>
#include <ctime>
#include <map>

#include "text/regex.h"

namespace seeit {
namespace {

std::string write_time(std::string_view format, const std::tm& time) {
  static const Regex code(R"(\[[^\]]*\]|LTS?|L{1,4}|YYYY|YY|M{1,4}|Do|DD?|d{3,4}|HH?|hh?|mm?|ss?|[Aa])");
  static const std::map<std::string_view, std::string_view> spelled_out = {
      {"LT", "h:mm A"},       {"LTS", "h:mm:ss A"}, {"L", "MM/DD/YYYY"},
      {"LL", "MMMM D, YYYY"}, {"LLL", "LL LT"},     {"LLLL", "dddd, LL LT"}};
  static const std::map<std::string_view, std::string_view> in_c = {
      {"YYYY", "{:%Y}"}, {"YY", "{:%y}"}, {"MMMM", "{:%B}"}, {"MMM", "{:%b}"},  {"MM", "{:%m}"},
      {"M", "{:%-m}"},   {"DD", "{:%d}"}, {"D", "{:%-d}"},   {"dddd", "{:%A}"}, {"ddd", "{:%a}"},
      {"HH", "{:%H}"},   {"H", "{:%-H}"}, {"hh", "{:%I}"},   {"h", "{:%-I}"},   {"mm", "{:%M}"},
      {"m", "{:%-M}"},   {"ss", "{:%S}"}, {"s", "{:%-S}"},   {"A", "{:%p}"}};
  std::string text;
  code.split(format, [&](std::string_view piece, bool is_code) {
    if (!is_code) {
      text += piece;
    } else if (in_c.contains(piece)) {
      text += fmt::format(fmt::runtime(in_c.at(piece)), time);
    } else if (spelled_out.contains(piece)) {
      text += write_time(spelled_out.at(piece), time);
    } else if (piece == "a") {
      text += time.tm_hour < 12 ? "am" : "pm";
    } else if (piece == "Do") {
      const int last = time.tm_mday / 10 == 1 ? 0 : time.tm_mday % 10;
      text += fmt::format("{}{}", time.tm_mday, std::array{"th", "st", "nd", "rd"}.at(last > 3 ? 0 : last));
    } else {
      text += piece.substr(1, piece.size() - 2);
    }
  });
  return text;
}

}  // namespace

std::string time_now_as(std::string_view format, std::optional<int> hours_from_utc) {
  const std::time_t now = std::time(nullptr) + std::time_t{3600} * hours_from_utc.value_or(0);
  std::tm time{};
  hours_from_utc ? gmtime_r(&now, &time) : localtime_r(&now, &time);
  return write_time(format, time);
}

}  // namespace seeit
