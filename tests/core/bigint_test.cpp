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
