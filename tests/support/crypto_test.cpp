#include "support/crypto.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

TEST(Crypto, HashesMatchTheExamplesOfFips180) {
  EXPECT_EQ(sha1_hex("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
  EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Crypto, Base64MatchesTheExamplesOfRfc4648) {
  EXPECT_EQ(from_base64(""), "");
  EXPECT_EQ(from_base64("Zg=="), "f");
  EXPECT_EQ(from_base64("Zm9vYmE="), "fooba");
  EXPECT_EQ(from_base64("Zm9vYmFy"), "foobar");
}

TEST(Crypto, Base64ForgivesOnlyLineBreaksAndMissingPadding) {
  EXPECT_EQ(from_base64("Zm9v\r\nYg"), "foob");
  EXPECT_EQ(from_base64("Zm9v!mFy"), std::nullopt);
  EXPECT_EQ(from_base64("Zm9vé"), std::nullopt);
}

}  // namespace
}  // namespace seeit
