find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the libraries and kernels that they call, not in their own code.
add_compile_options(-O0)
# GCC mistakes a fixture in a unity source for one in a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC vf_compute GTest::gmock rapidcheck)

# One program, NAME_tests, from all the sources in the folder NAME.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */suite.cmake)
foreach(suite IN LISTS suites)
  include(${suite})
endforeach()
