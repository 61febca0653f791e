#include "monitor/system.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

namespace seeit {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

// Gives the fields of a process's stat file that follow its name, which may hold spaces and brackets.
std::vector<std::string> stat_of(int id) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), line);
  return words_of(line.substr(std::min(line.size(), line.rfind(')') + 1)));
}

// A folder that vanishes is no error, since processes come and go while this runs.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone); !gone && entry != fs::directory_iterator();
       entry.increment(gone))
    paths.push_back(entry->path());
  return paths;
}

std::set<std::string> sockets_listening_on(int port) {
  constexpr std::string_view kListening = "0A";
  std::set<std::string> sockets;
  for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream file(table);
    for (std::string line; std::getline(file, line);) {
      const std::vector<std::string> words = words_of(line);
      if (words.size() > 9 && words[3] == kListening && words[1].ends_with(fmt::format(":{:04X}", port)))
        sockets.insert(fmt::format("socket:[{}]", words[9]));
    }
  }
  return sockets;
}

}  // namespace

std::vector<CoreTimes> read_cores() {
  constexpr std::size_t kIdle = 4;
  constexpr std::size_t kWaiting = 5;
  constexpr std::size_t kStolen = 8;  // Later columns repeat time that earlier ones include.
  std::vector<CoreTimes> cores;
  std::ifstream file("/proc/stat");
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    const std::vector<std::string> words = words_of(line);
    if (words[0] == "cpu") continue;
    CoreTimes& core = cores.emplace_back();
    for (std::size_t column = 1; column < words.size() && column <= kStolen; ++column) {
      core.all += std::stoull(words[column]);
      if (column != kIdle && column != kWaiting) core.busy += std::stoull(words[column]);
    }
  }
  return cores;
}

Memory read_memory_use() {
  std::map<std::string, std::uint64_t> kilobytes;
  std::ifstream file("/proc/meminfo");
  for (std::string line; kilobytes.size() < 3 && std::getline(file, line);)
    kilobytes[words_of(line).at(0)] = std::stoull(words_of(line).at(1));
  return {1024 * (kilobytes["MemTotal:"] - kilobytes["MemAvailable:"]), 1024 * kilobytes["MemTotal:"]};
}

std::optional<ProcessUse> read_process(int id) {
  constexpr std::size_t kUserTicks = 11;
  constexpr std::size_t kResidentPages = 21;
  const std::vector<std::string> stat = stat_of(id);
  if (stat.size() <= kResidentPages) return std::nullopt;
  const double ticks = std::stod(stat[kUserTicks]) + std::stod(stat[kUserTicks + 1]);
  return ProcessUse{ticks / static_cast<double>(sysconf(_SC_CLK_TCK)),
                    std::stoull(stat[kResidentPages]) * sysconf(_SC_PAGESIZE)};
}

std::vector<int> processes_behind(int port) {
  const std::set<std::string> sockets = sockets_listening_on(port);
  std::vector<int> family;
  std::multimap<int, int> children;
  for (const fs::path& folder : entries_of("/proc")) {
    const auto id = static_cast<int>(std::strtol(folder.filename().c_str(), nullptr, 10));
    const std::vector<std::string> stat = id > 0 ? stat_of(id) : std::vector<std::string>();
    if (stat.size() < 2 || id == getpid()) continue;
    children.emplace(std::stoi(stat[1]), id);
    const auto listens = [&](const fs::path& descriptor) {
      std::error_code gone;
      return sockets.contains(fs::read_symlink(descriptor, gone));
    };
    if (family.empty() && std::ranges::any_of(entries_of(folder / "fd"), listens)) family.push_back(id);
  }
  for (std::size_t next = 0; next < family.size(); ++next) {
    const auto [begin, end] = children.equal_range(family[next]);
    for (auto child = begin; child != end; ++child) family.push_back(child->second);
  }
  return family;
}

}  // namespace seeit
