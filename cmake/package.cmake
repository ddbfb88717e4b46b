# cmake --install, and the Debian package: cpack --config build/CPackConfig.cmake -B build

include(GNUInstallDirs)
configure_file(assets/pipefit.1.in pipefit.1 @ONLY)

install(TARGETS pipefit)
install(FILES ${PROJECT_BINARY_DIR}/pipefit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/pipefit-completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME pipefit)
install(FILES assets/pipefit.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/pipefit.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES assets/pipefit-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME pipefit.xml)
install(DIRECTORY assets/sample DESTINATION ${CMAKE_INSTALL_DATADIR}/pipefit)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The pipefit maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "orders and rotates pipes for the least hi-lo at their welds")
set(CPACK_PACKAGE_DESCRIPTION
"From measured pipe ends, pipefit finds the best rotation of every pair with
OpenCL, orders the pipes into the best string with a proof, prints a marking
sheet, and shows the string in a real-time 3-D viewer.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so hidden from dpkg-shlibdeps: OpenGL, a driver, and the sheet's font. The
# driver is PoCL by name, since Mesa's counts as an opencl-icd and may offer no device.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libglx0, pocl-opencl-icd, fonts-roboto-unhinted")
include(CPack)
