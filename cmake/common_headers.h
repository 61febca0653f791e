// The precompiled header: the libraries' headers that many files read, and their templates that many files
// use.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <coroutine>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <thread>
#include <variant>
#include <vector>

// Nothing calls these functions. A template that they use is instantiated once, here, instead of once a
// folder.
namespace seeit::precompiled {

template <class T>
void use_list() {
  std::vector<T> list(1), other = {T()};
  list = other;
  list = std::vector<T>(other.begin(), other.end());
  list.push_back(other.at(0));
  list.push_back(T());
  list.insert(list.end(), other.begin(), other.end());
  list.erase(list.begin(), list.end());
  list.reserve(std::span<const T>(list).size() + std::span<T>(other).size());
  list.resize(list == other);
  std::optional<T> maybe, another = T();
  maybe = another;
  maybe = another.value_or(T());
}

template <class T>
void use_in_json(T value, nlohmann::json& json) {
  const T constant = json.get<T>();
  json = {value, constant, T(constant)};
  json = value, json = constant, json = T(constant);
}

template <class... T>
void use_values(nlohmann::json& json) {
  (use_list<T>(), ...);
  (use_in_json<T>({}, json), ...);
  (use_in_json<std::vector<T>>({}, json), ...);
}

// A literal of each length has a type of its own.
template <std::size_t Size>
void use_literal(nlohmann::json& json) {
  const char name[Size] = {};
  json = {{name, json}};
  json[name] = name;
}

template <std::size_t... Length>
void use_literals(nlohmann::json& json, std::index_sequence<Length...> /*lengths*/) {
  (use_literal<Length + 1>(json), ...);
}

inline void use_all(nlohmann::json& json, const std::string& text, std::string_view view) {
  use_values<int, float, double, std::uint64_t, std::int64_t, std::string>(json);
  use_in_json(true, json);
  use_list<std::string_view>();
  use_list<nlohmann::json>();
  use_literals(json, std::make_index_sequence<20>());
  json = {view, text.c_str(), nullptr, nlohmann::json::array(), nlohmann::json::object()};
  json.update(json.at(text));
  json.push_back(json == text || json == "" || json.contains(text) || json.contains(""));
  for (const auto& [name, value] : json.items()) json[name] = value;
  std::map<std::string, std::string>()[text] =
      fmt::format("{}{}{}{}{}", text, view, 1, 1.0, fmt::join(std::vector{text}, ""));
  std::set<std::string>().insert(text);
  std::set<int>().insert(1);
  std::function<void()>([] {})();
}

}  // namespace seeit::precompiled
