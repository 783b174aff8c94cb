# libflam3 is the outside reference for its 99 variations.
pkg_check_modules(flam3 REQUIRED IMPORTED_TARGET flam3)
add_suite(variations vf_flame PkgConfig::flam3)
