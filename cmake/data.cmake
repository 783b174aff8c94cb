# The files that the program reads while it runs. It finds them relative to its own binary: under
# share/voxflame in the build folder and in an installed tree, which can therefore be moved.
set(data ${PROJECT_BINARY_DIR}/share/voxflame)
file(MAKE_DIRECTORY ${data}/system)

foreach(folder kernels shaders assets)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${data}/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/voxflame OPTIONAL)
endforeach()

# Files of other packages are linked, not copied.
function(link_system_file name)
  find_file(SYSTEM_FILE_${name} ${name} PATHS /usr/share /usr/local/share PATH_SUFFIXES ${ARGN} REQUIRED)
  file(CREATE_LINK ${SYSTEM_FILE_${name}} ${data}/system/${name} SYMBOLIC)
endfunction()
link_system_file(Inter-Regular.otf fonts/opentype/inter fonts/inter)
link_system_file(Inter-SemiBold.otf fonts/opentype/inter fonts/inter)
link_system_file(JetBrainsMono-Regular.ttf fonts/truetype/jetbrains-mono fonts/TTF)
link_system_file(flam3-palettes.xml flam3)
install(DIRECTORY ${data}/system DESTINATION share/voxflame)
