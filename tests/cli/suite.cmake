find_package(ZLIB REQUIRED)
add_suite(cli nifti ZLIB::ZLIB nlohmann_json::nlohmann_json)
target_sources(cli_tests PRIVATE window/child.cpp nifti/samples.cpp)
add_dependencies(cli_tests voxflame)
