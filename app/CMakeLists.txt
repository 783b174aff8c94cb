# One library a folder. Each links only those above it, and only display and ui see GL, GLFW or ImGui.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(vf_${name} STATIC ${sources})
  target_include_directories(vf_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(vf_${name} ${ARGN})
endfunction()

add_layer(core PUBLIC fmt::fmt glm::glm Threads::Threads PRIVATE PkgConfig::isal PkgConfig::image_codecs PkgConfig::stb PkgConfig::icu)

add_layer(compute PUBLIC vf_core opencl PRIVATE PkgConfig::xxhash)

add_layer(palette PUBLIC vf_core PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)

add_layer(flame PUBLIC vf_compute vf_palette PRIVATE pugixml::pugixml)

add_layer(volume PUBLIC vf_compute vf_palette PRIVATE nifti PkgConfig::isal PkgConfig::stb)

add_layer(lab PUBLIC vf_compute vf_palette)

add_layer(scene PUBLIC vf_flame vf_volume vf_lab nlohmann_json::nlohmann_json)
target_compile_definitions(vf_scene PUBLIC VOXFLAME_VERSION="${PROJECT_VERSION}")

add_layer(display PUBLIC vf_scene glad glfw PRIVATE ${CMAKE_DL_LIBS})

add_layer(ui PUBLIC vf_display imgui)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(voxflame ${commands})
target_link_libraries(voxflame PRIVATE vf_ui vf_bench vf_scene CLI11::CLI11)
set_target_properties(voxflame PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS voxflame)
