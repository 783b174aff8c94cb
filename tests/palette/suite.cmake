add_suite(palette vf_palette)
