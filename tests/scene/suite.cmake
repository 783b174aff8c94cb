add_suite(scene vf_scene)
target_sources(scene_tests PRIVATE window/child.cpp)
