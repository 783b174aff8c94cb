#include "variations/bench.hpp"

namespace vf::test {

TEST(Catalogue, BuiltInFilesHaveNoProblems) {
  EXPECT_THAT(built_in_variations().problems(), testing::IsEmpty());
}

TEST(Catalogue, Smoke) {
  std::vector<XformCode> codes;
  for (const VariationType& type : built_in_variations().types())
    codes.push_back(xform_code(xform_of(type), {}, built_in_variations()));
  apply_xforms(codes, ordinary_points(4));
}

}  // namespace vf::test
