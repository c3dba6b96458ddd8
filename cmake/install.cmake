# What `cmake --install` installs, and the Debian packages that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME vida)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# All that an installation needs, without vida-mpi and the tests.
add_custom_target(product ALL DEPENDS vida vida_shared)

install(TARGETS vida)
install(TARGETS vida_shared EXPORT vida INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/vida TYPE INCLUDE)
install(EXPORT vida NAMESPACE vida:: FILE vida-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/vida)
write_basic_package_version_file(vida-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vida-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/vida)

install(FILES README.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples presets TYPE DOC)
install(FILES ${PROJECT_BINARY_DIR}/web/vida.html DESTINATION ${CMAKE_INSTALL_DATADIR}/vida OPTIONAL)

# Debian's zsh looks in vendor-completions, and any zsh in site-functions under /usr/local.
set(zsh_completions site-functions)
if(EXISTS /etc/debian_version)
  list(APPEND zsh_completions vendor-completions)
endif()
foreach(folder IN LISTS zsh_completions)
  install(FILES packaging/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _vida)
endforeach()
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME vida)
install(FILES packaging/completion.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d RENAME vida.fish)

# The program writes its own man page, so that can be made only where the program runs.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT vida.1
    COMMAND vida __man > vida.1.part
    COMMAND ${CMAKE_COMMAND} -E rename vida.1.part vida.1
    DEPENDS vida
    COMMENT "Writing the man page"
    VERBATIM)
  target_sources(product PRIVATE ${PROJECT_BINARY_DIR}/vida.1)
  install(FILES ${PROJECT_BINARY_DIR}/vida.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# vida-mpi is a package of its own, so that vida needs no MPI.
if(TARGET vida-mpi)
  install(TARGETS vida-mpi COMPONENT mpi)
  install(FILES packaging/vida-mpi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT mpi)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/vida-mpi RENAME copyright COMPONENT mpi)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The vida maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_VIDA_PACKAGE_NAME vida)
set(CPACK_DEBIAN_VIDA_DESCRIPTION "The program, which plays in a terminal or from scripts, and its C++ library.")
set(CPACK_DEBIAN_MPI_PACKAGE_NAME vida-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "vida-mpi, which shares one board among the processes of an MPI job.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "vida (= ${PROJECT_VERSION}), openmpi-bin")
include(CPack)
