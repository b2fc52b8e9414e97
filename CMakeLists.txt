cmake_minimum_required(VERSION 4.4)
project(nullnet VERSION 0.2.0 LANGUAGES C DESCRIPTION "Statistical inference for networks")

option(NULLNET_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "nullnet needs GCC 16 or later, and ${CMAKE_C_COMPILER} is "
          "${CMAKE_C_COMPILER_VERSION}. Name another compiler in CC.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_EXTENSIONS OFF)
include(cmake/Libraries.cmake)
if(ZIG_TARGET MATCHES linux)
  # zig's runtime would replace glibc's memcpy, exp and others with slower ones. GCC's does not.
  execute_process(COMMAND gcc -print-libgcc-file-name OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND NULLNET_LIBRARIES -rtlib=none ${runtime})
endif()

# Fused multiply-adds would make results differ between processors.
add_compile_options(-ffp-contract=off -fopenmp-simd -Wall -Wextra -Wpedantic -Wconversion
                    -Wno-missing-field-initializers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
# Only these may use more than ISO C.
file(GLOB_RECURSE system_sources CONFIGURE_DEPENDS src/platform/*.c cli/system/*.c)
set_source_files_properties(${system_sources} PROPERTIES COMPILE_DEFINITIONS
                            "_GNU_SOURCE;_DARWIN_C_SOURCE;_REENTRANT")
if(WIN32)
  set(other_system "(platform|system)/posix")
else()
  set(other_system "(platform|system)/windows")
endif()
list(FILTER sources EXCLUDE REGEX ${other_system})
list(FILTER cli_sources EXCLUDE REGEX ${other_system})

# How to compile and link anything that sees the library's insides.
add_library(nullnet_internal INTERFACE)
target_include_directories(nullnet_internal INTERFACE include src)
target_include_directories(nullnet_internal SYSTEM INTERFACE ${NULLNET_INCLUDES})
target_compile_definitions(nullnet_internal INTERFACE NN_VERSION="${PROJECT_VERSION}"
                           ${NULLNET_DEFINITIONS})
target_link_libraries(nullnet_internal INTERFACE ${NULLNET_LIBRARIES})

add_library(nullnet_objects OBJECT ${sources})
target_link_libraries(nullnet_objects PRIVATE nullnet_internal)
set(objects $<TARGET_OBJECTS:nullnet_objects>)
include(cmake/Kernels.cmake)

add_library(nullnet_shared SHARED ${objects})
add_library(nullnet_static STATIC ${objects})
foreach(library nullnet_shared nullnet_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${library} PRIVATE ${NULLNET_LIBRARIES})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME nullnet)
endforeach()
set_target_properties(nullnet_shared PROPERTIES EXPORT_NAME nullnet VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(nullnet_front OBJECT ${cli_sources})
target_include_directories(nullnet_front PRIVATE include)
add_executable(nullnet $<TARGET_OBJECTS:nullnet_front>)
target_link_libraries(nullnet PRIVATE nullnet_static ${NULLNET_LEAN_LIBRARIES})
if(WIN32)
  target_link_options(nullnet PRIVATE -municode LINKER:--stack,8388608)
endif()

# The command-line tests start the program by this name.
if(WIN32 AND CMAKE_CROSSCOMPILING)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/nullnet
       CONTENT "#!/bin/sh\nexec wine '$<TARGET_FILE:nullnet>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

if(SKBUILD OR (NULLNET_TESTS AND NOT CMAKE_CROSSCOMPILING))
  include(cmake/Python.cmake)
endif()
if(NOT SKBUILD)
  include(cmake/Install.cmake)
endif()

if(NULLNET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
