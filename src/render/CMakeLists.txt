# The script, not "python3 -m glad": the python3 on PATH need not be the system's.
find_program(PIPEFIT_GLAD glad REQUIRED)
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad_folder}/src/gl.c)
  execute_process(COMMAND ${PIPEFIT_GLAD} --quiet --reproducible --api gl:core=3.3
                          --extensions GL_KHR_debug --out-path ${glad_folder} c
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(pipefit_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(pipefit_glad SYSTEM PUBLIC ${glad_folder}/include)

pipefit_module(render pipefit_core pipefit_embedded pipefit_platform pipefit_glad glm::glm)
