#include "core/param.hpp"

#include <rapidcheck.h>

#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

struct Lamp {
  enum class Shape { round, square };
  double power = 2;
  int count = 1;
  Shape shape = Shape::round;
  Color tint{1};
};

ParamList lamp_parameters(Lamp& lamp) {
  ParamList list;
  const Binder bind(list, "lamp.", lamp);
  bind(&Lamp::power, {.name = "power", .range = {0, 10}, .limits = any_number});
  bind(&Lamp::count, {.name = "count", .range = {1, 4}});
  bind(&Lamp::shape, {.name = "shape", .choices = {"round", "square"}});
  bind(&Lamp::tint, {.name = "tint"});
  return list;
}

void set_lamp(Lamp& lamp, std::string_view name, std::string_view text) {
  const ParamList list = lamp_parameters(lamp);
  const Param& param = find_param(list, name);
  param.set(parse_value(param, text));
}

TEST(Param, SetsEachTypeFromText) {
  Lamp lamp;
  set_lamp(lamp, "lamp.power", " +12.5 ");
  set_lamp(lamp, "lamp.shape", "Square");
  set_lamp(lamp, "lamp.tint", "#ff0033");
  EXPECT_EQ(lamp.power, 12.5);
  EXPECT_EQ(lamp.shape, Lamp::Shape::square);
  EXPECT_EQ(lamp.tint, Color(1, 0, 0.2F));
  EXPECT_EQ(lamp_parameters(lamp)[0].fallback, Value(2.0));
}

TEST(Param, NamesWhatIsWrong) {
  Lamp lamp;
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.powr", "1"); }), HasSubstr("\"lamp.power\"?"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "tint", "1"); }), HasSubstr("\"lamp.tint\"?"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.power", "0,5"); }), HasSubstr("a point for decimals"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.power", "nan"); }), HasSubstr("one number"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.count", "5"); }), HasSubstr("between 1 and 4"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.count", "1.5"); }), HasSubstr("whole number"));
  EXPECT_THAT(error_of([&] { set_lamp(lamp, "lamp.shape", "oval"); }), HasSubstr("round, square"));
}

TEST(Param, NumbersSurviveText) {
  EXPECT_TRUE(rc::check([](int numerator, int denominator) {
    const double number = numerator / (denominator + 0.5);
    Lamp lamp;
    set_lamp(lamp, "lamp.power", to_text(number));
    RC_ASSERT(lamp.power == number);
  }));
}

}  // namespace
}  // namespace vf::test
