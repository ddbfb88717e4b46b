# The headers here have two implementations, and the build takes one folder of them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PIPEFIT_SYSTEM}/*.cpp)
add_library(pipefit_platform STATIC ${sources})
pipefit_configure(pipefit_platform pipefit_precompiled)
target_link_libraries(pipefit_platform PRIVATE pipefit_text glfw PkgConfig::fontconfig)

if(WIN32)
  target_link_libraries(pipefit_platform PRIVATE opengl32 psapi)
else()
  pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
  target_link_libraries(pipefit_platform PRIVATE PkgConfig::x11 ${CMAKE_DL_LIBS})
endif()
