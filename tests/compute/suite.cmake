add_suite(compute vf_compute)
