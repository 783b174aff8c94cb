add_suite(core vf_core)
