# What a desktop needs besides the program, and the .deb that `./dev package` makes of it all.
install(FILES packaging/voxflame.desktop DESTINATION share/applications)
install(FILES packaging/voxflame.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/voxflame.xml DESTINATION share/mime/packages)
install(DIRECTORY docs DESTINATION share/doc/voxflame)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/voxflame)

set(man_page ${PROJECT_BINARY_DIR}/voxflame.1.gz)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:voxflame>\" manual man COMMAND gzip -9n
  OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION share/man/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME voxflame)
set(CPACK_PACKAGE_CONTACT "The Voxflame project")
set(CPACK_PACKAGE_DESCRIPTION "Voxflame draws fractal flames, NIfTI volumes and your own OpenCL kernels,
in a window or from the command line, on a GPU or on the CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see these: the device that every machine has, what GLFW loads while it runs, and
# the files that share/voxflame/system links to.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd, libgl1, flam3-palette, fonts-inter, fonts-jetbrains-mono")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg")
include(CPack)
