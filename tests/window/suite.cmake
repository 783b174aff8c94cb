find_package(X11 REQUIRED)
add_suite(window vf_ui X11::X11)
add_dependencies(window_tests voxflame)
# Xlib's macros would spill into the other sources.
set_source_files_properties(window/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
