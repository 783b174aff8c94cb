add_suite(flame vf_flame)
