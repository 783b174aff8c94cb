# The measurements behind `voxflame bench`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(vf_bench STATIC ${sources})
target_include_directories(vf_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vf_bench PUBLIC vf_scene PRIVATE nifti)
