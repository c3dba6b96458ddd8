#include "helpers.h"
#include "text/accents.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/utf8.h"

namespace vida {
namespace {

TEST(Numbers, IntegersAreDecimalAndWhole) {
  EXPECT_EQ(to_integer(" 010 "), 10);
  EXPECT_EQ(to_integer("+7"), 7);
  EXPECT_EQ(to_integer("-1"), -1);
  EXPECT_EQ(to_integer("9223372036854775807"), INT64_MAX);
  for (const char* wrong : {"", "+", "+-1", "1e3", "3.0", "1,000", "0x10", "1 2", "abc", "9223372036854775808"}) {
    EXPECT_EQ(to_integer(wrong), std::nullopt) << wrong;
  }
  EXPECT_EQ(refusal([] { parse_integer("-1", "--turns", 0, 9); }), "--turns: \"-1\" is not a whole number from 0 to 9");
}

TEST(Numbers, AmountsMayBePowers) {
  EXPECT_EQ(to_amount("2^40"), 1ULL << 40);
  EXPECT_EQ(to_amount(" 1e9 "), 1'000'000'000);
  EXPECT_EQ(to_amount("2.5E+6"), 2'500'000);
  EXPECT_EQ(to_amount("9007199254740993e1"), 90'071'992'547'409'930);
  EXPECT_EQ(to_amount("010"), 10);
  for (const char* wrong : {"", "-1", "2^64", "2e19", "2^-1", "1.5", "1.25e1", "2.5^2", "2^", "e9", "2^3^2", "1,000"}) {
    EXPECT_EQ(to_amount(wrong), std::nullopt) << wrong;
  }
}

TEST(Numbers, ListsTakeAnyUsualPunctuation) {
  for (const char* text : {"1 2 3", "1,2,3", "(1, 2, 3)", "[1;2;3]", " 1\t2 , 3 "}) {
    EXPECT_EQ(to_integers(text), (std::vector<std::int64_t>{1, 2, 3})) << text;
  }
  for (const char* wrong : {"1,,3", "1,2,", "(1 2", "1.5 2", "(", "1 two"}) EXPECT_FALSE(to_integers(wrong)) << wrong;
}

TEST(Numbers, AChanceIsTheSameNumberInEverySpelling) {
  for (const char* text : {"0.007", "0,007", ".007", "7e-3", "0.7%", "0,7 %"})
    EXPECT_EQ(to_chance(text), 0.007) << text;
  EXPECT_EQ(to_chance("100%"), 1.0);
  for (const char* wrong : {"", "%", "1.1", "101%", "-0.1", "nan", "inf", "1/2", "0.1.2", "0x1p-2"}) {
    EXPECT_FALSE(to_chance(wrong)) << wrong;
  }
}

TEST(Numbers, Shapes) {
  EXPECT_EQ(to_shape("20x30"), (Shape{20, 30, 1}));
  EXPECT_EQ(to_shape("20 X 30 × 10"), (Shape{20, 30, 10}));
  for (const char* wrong : {"20", "0x10", "20x", "1x2x3x4", "-1x2", "2147483648x1"})
    EXPECT_FALSE(to_shape(wrong)) << wrong;
  EXPECT_EQ(shape_text({20, 30, 1}), "20x30");
  EXPECT_EQ(position_text({0, 1, 0}, {5, 5, 1}), "(1, 2)");
  EXPECT_EQ(position_text({0, 1, 2}, {5, 5, 1}), "(1, 2, 3)");
}

TEST(Numbers, AreShownInTheLanguage) {
  EXPECT_EQ(grouped(999), "999");
  EXPECT_EQ(grouped(1234567), "1,234,567");
  EXPECT_EQ(decimal(-123456.5, 2), "-123,456.50");
  EXPECT_EQ(byte_size(512), "512 B");
  EXPECT_EQ(byte_size(999'600), "1.0 MB");
  EXPECT_EQ(byte_size(215e9), "215 GB");
  set_language(Language::spanish);
  EXPECT_EQ(decimal(1234.5, 1), "1.234,5");
  EXPECT_EQ(one_of({"a", "b", "c"}), "a, b o c");
  set_language(Language::english);
}

TEST(Utf8, EveryLengthGoesThereAndBack) {
  const std::u32string codes = U"a\u007f\u0080ñ\u07ff\u0800細\uffff\U00010000\U0010ffff";
  std::string text;
  for (const char32_t code : codes) append_utf8(code, text);
  EXPECT_EQ(text, "a\u007f\u0080ñ\u07ff\u0800細\uffff\U00010000\U0010ffff");
  std::u32string read;
  for (std::string_view rest = text; !rest.empty();) read += take_character(rest).code;
  EXPECT_EQ(read, codes);
}

TEST(Utf8, AByteThatStartsNoCharacterStandsAlone) {
  for (const std::string_view text : {"\x80", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xf1o"}) {
    const Utf8Character first = first_character(text);
    EXPECT_FALSE(first.valid);
    EXPECT_EQ(first.bytes, 1U);
    EXPECT_EQ(first.code, static_cast<unsigned char>(text[0]));
  }
}

TEST(Printable, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("año 細胞 \\x"), "año 細胞 \\x");
  EXPECT_EQ(printable("a\x1b[2J\n\x7f"), "a\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
  EXPECT_EQ(printable("\x9b\xf1o"), "\\x9b\\xf1o");
  EXPECT_EQ(printable("\xe0\x80\x9b"), "\\xe0\\x80\\x9b");  // An overlong escape.
  EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");  // A surrogate.
  EXPECT_EQ(printable("\xe2\x82"), "\\xe2\\x82");
}

TEST(Printable, CountsColumns) {
  EXPECT_EQ(display_width("año"), 3);
  EXPECT_EQ(display_width("an\u0303o"), 3);
  EXPECT_EQ(display_width("細胞"), 4);
  EXPECT_EQ(fit_width("細胞", 3), "細");
  EXPECT_EQ(excerpt("ñññññ", 5), "ñññññ");
  EXPECT_EQ(excerpt("ññññññ", 5), "ññ...");
}

TEST(Accents, GoFromLatinLettersAlone) {
  EXPECT_EQ(without_accents("¿Cañón «à» an\u0303o? \xf1 ≠ й 細"), "Canon \"a\" ano? n ≠ й 細");
}

TEST(Suggest, NamesANearWordAndNoOther) {
  const std::vector<std::string_view> keys{"size", "seed", "rule", "radioactive"};
  EXPECT_EQ(nearest("szie", keys), "size");
  EXPECT_EQ(nearest("SEEDS", keys), "seed");
  EXPECT_EQ(nearest("radio", keys), "radioactive");
  EXPECT_EQ(nearest("colour", keys), std::nullopt);
  EXPECT_EQ(suggestion("x", keys), "use size, seed, rule or radioactive");
}

}  // namespace
}  // namespace vida
