#include "variations/bench.hpp"

#include <fmt/core.h>

#include <random>
#include <set>

#include "compute/program.hpp"

namespace vf::test {
namespace {

std::string bench_source(const std::vector<XformCode>& xforms, std::vector<int>& structures) {
  std::string text;
  std::string prepare_cases;
  std::string apply_cases;
  std::set<std::string> defined;
  std::map<std::string, int> known;
  for (const XformCode& code : xforms) {
    const auto [entry, is_new] = known.emplace(code.apply, known.size());
    const int id = structures.emplace_back(entry->second);
    if (!is_new) continue;
    for (const std::string& definition : code.definitions) {
      if (defined.insert(definition).second) text += definition;
    }
    text += fmt::format(
        "#line 1 \"xform {0}\"\n__attribute__((noinline)) void apply{0}(Walker* p, Numbers n) {{\n{1}}}\n",
        id, code.apply);
    prepare_cases += fmt::format("case {}: {{\n{}}} break;\n", id, code.prepare);
    apply_cases += fmt::format("case {0}: apply{0}(&p, n); break;\n", id);
  }
  return text + fmt::format(R"(
kernel void run_xforms(global const int* structures, global const int* starts, global float* numbers,
                       global const Walker* points, int count, global Walker* results) {{
  const int xform = get_global_id(0);
  global float* n = numbers + starts[xform];
  switch (structures[xform]) {{ {} }}
  for (int i = 0; i < count; ++i) {{
    Walker p = points[i];
    enter_xform(&p, n);
    switch (structures[xform]) {{ {} }}
    leave_xform(&p, n);
    results[xform * count + i] = p;
  }}
}})",
                            prepare_cases, apply_cases);
}

}  // namespace

const VariationCatalogue& built_in_variations() {
  static const auto catalogue = load_variations();
  return *catalogue;
}

std::vector<Walker> ordinary_points(int count, float reach) {
  std::mt19937 random(1);
  const auto unit = [&] { return static_cast<float>(random() >> 8) * 0x1p-24f; };
  const auto coordinate = [&] { return reach * (2 * unit() - 1); };
  std::vector<Walker> points(count);
  for (Walker& point : points)
    point = {coordinate(), coordinate(), coordinate(), unit(), unit(), 0, static_cast<uint32_t>(random())};
  return points;
}

Xform xform_of(const VariationType& type, double weight, Stage stage) {
  Variation variation;
  variation.name = type.name;
  variation.stage = stage;
  variation.weight = weight;
  for (const VariationParam& param : type.params) variation.values[param.name] = param.initial;
  Xform xform;
  xform.variations = {variation};
  return xform;
}

std::vector<std::vector<Walker>> apply_xforms(const std::vector<XformCode>& xforms,
                                              const std::vector<Walker>& points, Build build) {
  std::vector<int> structures;
  std::vector<int> starts;
  std::vector<float> numbers;
  for (const XformCode& code : xforms) {
    starts.push_back(static_cast<int>(numbers.size()));
    numbers.insert(numbers.end(), code.numbers.begin(), code.numbers.end());
  }
  ProgramRequest request;
  request.name = "variations under test";
  request.files = {"flame/prelude.cl"};
  if (build == Build::quickly) {
    request.generated = "#undef INLINE\n#define INLINE static __attribute__((noinline, optnone))\n";
    request.options = "-cl-opt-disable";
  }
  request.generated += bench_source(xforms, structures);

  Context context(test_device());
  Program program(context);
  program.update(request);
  const size_t total = xforms.size() * points.size();
  const cl::Buffer output = context.buffer(total * sizeof(Walker));
  program.run("run_xforms", {xforms.size(), 1}, {1, 1}, context.upload(structures), context.upload(starts),
              context.upload(numbers), context.upload(points), static_cast<int>(points.size()), output);
  const std::vector<Walker> all = context.download<Walker>(output, total);
  std::vector<std::vector<Walker>> results;
  for (auto at = all.begin(); at != all.end(); at += std::ssize(points))
    results.emplace_back(at, at + std::ssize(points));
  return results;
}

std::vector<std::vector<Walker>> apply_xforms(const std::vector<Xform>& xforms, const Flame& flame,
                                              const std::vector<Walker>& points, Build build) {
  std::vector<XformCode> codes;
  codes.reserve(xforms.size());
  for (const Xform& xform : xforms) codes.push_back(xform_code(xform, flame, built_in_variations()));
  return apply_xforms(codes, points, build);
}

}  // namespace vf::test
