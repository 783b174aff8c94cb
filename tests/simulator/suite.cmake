add_suite(simulator vf_scene)
target_sources(simulator_tests PRIVATE volume/studio.cpp)
find_library(OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind REQUIRED)
target_compile_definitions(simulator_tests PRIVATE OCLGRIND_DRIVER="${OCLGRIND_DRIVER}")
