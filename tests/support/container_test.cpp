#include "support/container.h"

#include <gtest/gtest.h>

#include <map>

#include "support/crypto.h"
#include "support/files.h"

namespace seeit {
namespace {

ContainerLimits limits_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  const fs::path root = fs::temp_directory_path() / ("seeit-" + random_hex(8));
  write_file(root / "proc/self/cgroup", {groups});
  for (const auto& [name, text] : files) write_file(root / "sys/fs/cgroup" / name, {text});
  const ContainerLimits limits = container_limits(root);
  fs::remove_all(root);
  return limits;
}

TEST(Container, HasNoLimitsUnlessSet) {
  for (const ContainerLimits& limits :
       {limits_with("0::/\n", {{"cpu.max", "max 100000\n"}, {"memory.max", "max\n"}}),
        limits_with("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}),
        limits_with("", {})}) {
    EXPECT_EQ(limits.cores, std::nullopt);
    EXPECT_EQ(limits.free_bytes, std::nullopt);
  }
}

TEST(Container, TheTightestGroupAboveItCounts) {
  const ContainerLimits limits =
      limits_with("0::/pods/ours\n", {{"pods/cpu.max", "250000 100000\n"},
                                      {"pods/ours/cpu.max", "800000 100000\n"},
                                      {"pods/memory.max", "9000\n"},
                                      {"pods/ours/memory.max", "5000\n"},
                                      {"pods/ours/memory.stat", "file 700\nanon 1000\n"}});
  EXPECT_EQ(limits.cores, 2);
  EXPECT_EQ(limits.free_bytes, 4000U);
}

TEST(Container, ReadsVersionOneWhereDockerMountsOnlyItsOwnGroup) {
  const ContainerLimits limits = limits_with("4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n",
                                             {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                              {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                              {"memory/memory.limit_in_bytes", "5000\n"},
                                              {"memory/memory.stat", "rss 1\ntotal_rss 6000\n"}});
  EXPECT_EQ(limits.cores, 1);
  EXPECT_EQ(limits.free_bytes, 0U);
}

}  // namespace
}  // namespace seeit
