find_package(ZLIB REQUIRED)
add_suite(nifti vf_volume nifti ZLIB::ZLIB nlohmann_json::nlohmann_json)
target_sources(nifti_tests PRIVATE ${PROJECT_SOURCE_DIR}/app/cli/info_volume.cpp)
target_compile_definitions(nifti_tests PRIVATE NIBABEL_SCRIPT="${CMAKE_CURRENT_LIST_DIR}/write_with_nibabel.py")
