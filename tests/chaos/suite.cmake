add_suite(chaos vf_flame pugixml::pugixml)
