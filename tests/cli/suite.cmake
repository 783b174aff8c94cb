add_suite(cli nlohmann_json::nlohmann_json)
target_sources(cli_tests PRIVATE window/child.cpp)
add_dependencies(cli_tests voxflame)
