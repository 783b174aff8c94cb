add_suite(volume vf_volume vf_bench)
