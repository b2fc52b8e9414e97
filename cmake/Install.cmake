include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nullnet)
install(TARGETS nullnet)
if(NOT CMAKE_CROSSCOMPILING)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:nullnet>\" help --man
                OUTPUT_FILE \"${PROJECT_BINARY_DIR}/nullnet.1\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${PROJECT_BINARY_DIR}/nullnet.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(TARGETS nullnet_shared nullnet_static EXPORT nullnet)
install(DIRECTORY include/nullnet TYPE INCLUDE)
install(EXPORT nullnet NAMESPACE nullnet:: FILE nullnetTargets.cmake DESTINATION ${package_dir})

# The pkg-config file finds the prefix from its own place, so `cmake --install --prefix` works.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
list(JOIN NULLNET_MODULES " " modules)
list(JOIN NULLNET_DEPS_LDFLAGS " " dependency_flags)
if(APPLE)
  set(system_flags " -liconv")
endif()
configure_file(cmake/nullnet.pc.in nullnet.pc @ONLY)
configure_file(cmake/nullnetConfig.cmake.in nullnetConfig.cmake @ONLY)
write_basic_package_version_file(nullnetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/nullnet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/nullnetConfig.cmake
              ${PROJECT_BINARY_DIR}/nullnetConfigVersion.cmake DESTINATION ${package_dir})
