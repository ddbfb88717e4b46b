# What every program for Windows links: the manifest, the icon and the version.
enable_language(RC)
find_program(PIPEFIT_RSVG rsvg-convert REQUIRED)
find_program(PIPEFIT_ICOTOOL icotool REQUIRED)
foreach(size 16 32 48 256)
  execute_process(COMMAND ${PIPEFIT_RSVG} -w ${size} -o ${CMAKE_CURRENT_BINARY_DIR}/${size}.png
                          ${PROJECT_SOURCE_DIR}/assets/pipefit.svg COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND ${PIPEFIT_ICOTOOL} -c -o pipefit.ico 16.png 32.png 48.png --raw 256.png
                WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)

configure_file(pipefit.rc.in pipefit.rc @ONLY)
add_library(windows_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/pipefit.rc)
set_target_properties(windows_resources PROPERTIES COMPILE_OPTIONS "")
