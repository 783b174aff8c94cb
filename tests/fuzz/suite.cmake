# Only `./dev fuzz` builds it, with clang.
add_executable(fuzz_parsers EXCLUDE_FROM_ALL fuzz/parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE vf_scene)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz_parsers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
