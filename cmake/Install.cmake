# What `cmake --install` copies, and the packages that `cpack` makes of it. An installed tree may
# be moved.

include(CMakePackageConfigHelpers)

install(TARGETS infimum_shared infimum_static EXPORT infimum)
install(DIRECTORY include/infimum TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/infimum)
install(EXPORT infimum NAMESPACE infimum:: FILE infimumConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(infimumConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/infimumConfigVersion.cmake DESTINATION ${package_directory})

file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/infimum.pc.in infimum.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/infimum.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(INFIMUM_COMMAND)
  install(TARGETS infimum)
  install(FILES packaging/infimum.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/infimum.bash RENAME infimum
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Infimum authors")
set(CPACK_PACKAGE_FILE_NAME infimum-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "Infers each value's type in StableHLO, TOSA and linalg programs, says
where a program cannot run and why, and writes it back with refined types.
This package holds the command, the C library and its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtommath-dev, libnanopb-dev, graphviz")
include(CPack)
