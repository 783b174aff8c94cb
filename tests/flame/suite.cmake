add_suite(flame vf_flame pugixml::pugixml)
