add_suite(lab vf_scene)
add_dependencies(lab_tests voxflame)  # Trials run in it.
