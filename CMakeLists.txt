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
# Fused multiply-adds would make results differ between processors.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion
                    -Wno-missing-field-initializers)
# Only src/platform/ and cli/ may use more than ISO C.
set(CMAKE_C_EXTENSIONS OFF)
file(GLOB system_sources CONFIGURE_DEPENDS src/platform/*.c cli/*.c)
set_source_files_properties(${system_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

set(NULLNET_MODULES libarchive zlib expat libutf8proc jansson muparser)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(NULLNET_DEPS IMPORTED_TARGET ${NULLNET_MODULES})
find_path(RANDOM123_INCLUDE Random123/philox.h)
find_path(XXHASH_INCLUDE xxhash.h)
if(NOT NULLNET_DEPS_FOUND OR NOT RANDOM123_INCLUDE OR NOT XXHASH_INCLUDE)
  message(FATAL_ERROR "Some libraries are missing. On Debian or Ubuntu, install: libarchive-dev "
          "zlib1g-dev libexpat1-dev libutf8proc-dev libjansson-dev librandom123-dev libxxhash-dev "
          "libmuparser-dev")
endif()

# How to compile and link anything that sees the library's insides.
add_library(nullnet_internal INTERFACE)
target_include_directories(nullnet_internal INTERFACE include src)
target_include_directories(nullnet_internal SYSTEM INTERFACE ${RANDOM123_INCLUDE} ${XXHASH_INCLUDE})
target_compile_definitions(nullnet_internal INTERFACE NN_VERSION="${PROJECT_VERSION}")
set(NULLNET_LIBRARIES PkgConfig::NULLNET_DEPS OpenMP::OpenMP_C Threads::Threads m)
target_link_libraries(nullnet_internal INTERFACE ${NULLNET_LIBRARIES})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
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

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(nullnet ${cli_sources})
target_link_libraries(nullnet PRIVATE nullnet_static)

# The shared libarchive brings in libxml2 and ICU, which nullnet never calls, and whose loading is half
# of a small test's time.
option(NULLNET_STATIC_ARCHIVE "Link libarchive into the program, if it can be" ON)
if(NULLNET_STATIC_ARCHIVE)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES -Wl,--as-needed -l:libarchive.a nettle lzma zstd lz4 bz2 z)
  check_c_source_compiles("#include <archive.h>
    int main(void) {
      struct archive *archive = archive_read_new();
      return archive_read_support_format_zip(archive) + archive_read_support_format_tar(archive) +
             archive_read_support_filter_all(archive);
    }" HAVE_STATIC_ARCHIVE)
  if(HAVE_STATIC_ARCHIVE)
    target_link_libraries(nullnet PRIVATE nullnet_static ${CMAKE_REQUIRED_LIBRARIES})
  endif()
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
