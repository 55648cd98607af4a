#include <rapidcheck.h>

#include "core/text.h"
#include "support/support.h"

namespace bouton::test {
namespace {

TEST(BigInt, KeepsTheLawsOfArithmeticAcrossTheWordBoundary) {
  EXPECT_TRUE(rc::check([](std::int64_t x, std::int64_t y, std::uint8_t shift) {
    const BigInt a = (BigInt(x) << shift) + y;
    const BigInt b = y == 0 ? INT64_MIN : y;
    RC_ASSERT((a + b - b == a && a * b / b == a && a / b * b + a % b == a));
    RC_ASSERT((((a ^ b) ^ b) == a && a >> shift == a / (BigInt(1) << shift)));
    RC_ASSERT((BigInt::parse(a.str()) == a && isqrt(a * a) == abs(a)));
    RC_ASSERT(((a < b) == ((a - b).sign() < 0)));
  }));
}

// Runs of equal bits make the estimates of a long division go wrong, so they are drawn often.
BigInt long_number(std::mt19937_64& random) {
  BigInt number = 1;
  for (std::uint64_t runs = 1 + random() % 12; runs > 0; --runs) {
    const std::uint64_t bits = 1 + random() % 9000;
    const BigInt ones = (BigInt(1) << bits) - 1;
    const std::uint64_t kind = random() % 3;
    number = (number << bits) + (kind == 0 ? 0 : kind == 1 ? ones : pow(3, bits) & ones);
  }
  return random() % 2 == 0 ? number : -number;
}

TEST(BigInt, DividesAndPrintsLongNumbersByHalves) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 60; ++round) {
    const BigInt quotient = long_number(random);
    const BigInt divisor = long_number(random);
    for (const BigInt& remainder : {BigInt(0), divisor / 3, divisor - divisor.sign()}) {
      const BigInt dividend = quotient * divisor + remainder;
      ASSERT_TRUE(dividend / divisor == quotient && dividend % divisor == remainder) << round;
    }
    ASSERT_TRUE(BigInt::parse(quotient.str()) == quotient) << round;
  }
  for (const std::size_t digits : {1233, 1234, 2400, 2401, 9600, 30'000}) {
    EXPECT_EQ(pow(10, digits).str(), '1' + std::string(digits, '0'));
    EXPECT_EQ((1 - pow(10, digits)).str(), '-' + std::string(digits, '9'));
  }
}

TEST(BigInt, TakesPowersUnderAModulus) {
  const BigInt prime = (BigInt(1) << 127) - 1;
  EXPECT_EQ(pow_mod(3, prime - 1, prime), 1);
  EXPECT_EQ(pow_mod(prime + 10, 77, prime), pow(BigInt(10), 77) % prime);
}

TEST(BigInt, NeverWraps) {
  EXPECT_EQ((BigInt(INT64_MAX) + 1).str(), "9223372036854775808");
  EXPECT_EQ((BigInt(INT64_MIN) / -1).str(), "9223372036854775808");
  EXPECT_EQ(BigInt(UINT64_MAX).to_uint64(), UINT64_MAX);
  EXPECT_EQ((BigInt(-1) % 3).str(), "2");
  EXPECT_EQ((BigInt(1) << 200).bit_length(), 201U);
  EXPECT_THROW(pow(BigInt(10), 10'000'000'000), LimitError);
  EXPECT_THROW(BigInt::parse("12x"), InputError);
}

TEST(Json, KeepsBigIntegersAndRepairsBadBytes) {
  EXPECT_EQ(Json::parse("[123456789012345678901234567890]").at(0).as_big().str(),
            "123456789012345678901234567890");
  EXPECT_EQ(Json("a\"\n\xff\xc3\xa8").dump(), "\"a\\\"\\n\\ufffd\xc3\xa8\"");
  EXPECT_THROW(Json::parse(std::string(100, '[')), LimitError);
}

}  // namespace
}  // namespace bouton::test
