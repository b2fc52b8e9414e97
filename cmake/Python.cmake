# The extension module. A wheel gets it and the program; a build with tests gets an importable
# package in its folder python/.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
file(GLOB extension_sources CONFIGURE_DEPENDS python/extension/*.c)
python_add_library(nullnet_python MODULE ${extension_sources})
target_compile_definitions(nullnet_python PRIVATE Py_LIMITED_API=0x030A0000)
target_link_libraries(nullnet_python PRIVATE nullnet_static)
# Python gives every function of a module the same parameters.
target_compile_options(nullnet_python PRIVATE -Wno-unused-parameter)
set_target_properties(nullnet_python PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY python/nullnet)

if(SKBUILD)
  install(TARGETS nullnet_python DESTINATION nullnet)
  install(TARGETS nullnet DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  file(GLOB modules CONFIGURE_DEPENDS python/nullnet/*.py)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/nullnet)
  foreach(module ${modules})
    get_filename_component(name ${module} NAME)
    file(CREATE_LINK ${module} ${PROJECT_BINARY_DIR}/python/nullnet/${name} SYMBOLIC)
  endforeach()
endif()
