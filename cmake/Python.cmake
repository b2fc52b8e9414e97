# The extension module. A wheel gets it and the program; a build with tests gets an importable
# package in its folder python/.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.SABIModule)
file(GLOB extension_sources CONFIGURE_DEPENDS python/extension/*.c)
python_add_library(nullnet_python MODULE USE_SABI 3.10 WITH_SOABI ${extension_sources})
target_link_libraries(nullnet_python PRIVATE nullnet_static ${NULLNET_LEAN_LIBRARIES})
# Python gives every function of a module the same parameters.
target_compile_options(nullnet_python PRIVATE -Wno-unused-parameter)
if(ZIG_TARGET MATCHES linux)
  # Debian keeps pyconfig.h among the system's headers, where zig does not look.
  target_compile_options(nullnet_python PRIVATE -idirafter/usr/include)
endif()
set_target_properties(nullnet_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY python/nullnet)

if(SKBUILD)
  install(TARGETS nullnet_python DESTINATION nullnet)
  install(TARGETS nullnet DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(NULLNET_SOURCES)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/licenses DESTINATION ${SKBUILD_METADATA_DIR})
  endif()
else()
  file(GLOB modules CONFIGURE_DEPENDS python/nullnet/*.py)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/nullnet)
  foreach(module ${modules})
    get_filename_component(name ${module} NAME)
    file(CREATE_LINK ${module} ${PROJECT_BINARY_DIR}/python/nullnet/${name} SYMBOLIC)
  endforeach()
endif()
