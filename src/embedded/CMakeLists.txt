# Puts kernels, shaders and fonts into the binary with the assembler's .incbin.

foreach(weight Regular Medium)
  find_file(PIPEFIT_FONT_${weight} Roboto-${weight}.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts
            PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)
endforeach()
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/shaders/*)
list(APPEND files ${PIPEFIT_FONT_Regular} ${PIPEFIT_FONT_Medium})

foreach(file ${files})
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  string(APPEND EMBEDDED_BYTES "EMBED(${symbol}, \"${file}\")\n")
  string(APPEND EMBEDDED_ENTRIES "      {\"${name}\", {${symbol}_begin, ${symbol}_end}},\n")
endforeach()
if(WIN32)
  set(EMBEDDED_SECTION [[.rdata,\"dr\"]])
else()
  set(EMBEDDED_SECTION .rodata)
endif()
configure_file(embedded.cpp.in embedded.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES OBJECT_DEPENDS "${files}")

add_library(pipefit_embedded STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
pipefit_configure(pipefit_embedded pipefit_precompiled)
# A compiler cache does not see the files that the assembler reads.
set_target_properties(pipefit_embedded PROPERTIES CXX_COMPILER_LAUNCHER "")
