# Finds the libraries, and sets NULLNET_INCLUDES, NULLNET_DEFINITIONS and NULLNET_LIBRARIES.
set(NULLNET_SOURCES "" CACHE PATH "Build the libraries from the sources here, and bundle them")
set(optional_modules)
foreach(module libarchive expat muparser)
  string(TOUPPER ${module} name)
  option(NULLNET_WITH_${name} "Use ${module}" ON)
  if(NULLNET_WITH_${name})
    list(APPEND optional_modules ${module})
    list(APPEND NULLNET_DEFINITIONS NN_WITH_${name})
  endif()
endforeach()

find_package(Threads REQUIRED)
if(NULLNET_SOURCES)
  cmake_path(ABSOLUTE_PATH NULLNET_SOURCES BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  include(cmake/Bundle.cmake)
else()
  set(NULLNET_MODULES ${optional_modules} zlib libutf8proc jansson)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(NULLNET_DEPS IMPORTED_TARGET ${NULLNET_MODULES})
  find_path(RANDOM123_INCLUDE Random123/philox.h)
  find_path(XXHASH_INCLUDE xxhash.h)
  if(NOT NULLNET_DEPS_FOUND OR NOT RANDOM123_INCLUDE OR NOT XXHASH_INCLUDE)
    message(FATAL_ERROR "Some libraries are missing. On Debian or Ubuntu, install: libarchive-dev "
            "zlib1g-dev libexpat1-dev libutf8proc-dev libjansson-dev librandom123-dev "
            "libxxhash-dev libmuparser-dev")
  endif()
  set(NULLNET_INCLUDES ${RANDOM123_INCLUDE} ${XXHASH_INCLUDE})
  set(NULLNET_LIBRARIES PkgConfig::NULLNET_DEPS)
endif()
list(APPEND NULLNET_LIBRARIES Threads::Threads m $<$<PLATFORM_ID:Darwin>:iconv>
     $<$<PLATFORM_ID:Windows>:pthread>)

# A system's shared libarchive brings in libxml2 and ICU, which nullnet never calls, and whose loading
# is half of a small test's time. So the front ends link the static one, where there is one.
if(NULLNET_WITH_LIBARCHIVE AND NOT NULLNET_SOURCES)
  include(CheckCSourceCompiles)
  block(PROPAGATE NULLNET_LEAN_LIBRARIES)
    set(CMAKE_REQUIRED_LIBRARIES -Wl,--as-needed,--exclude-libs,libarchive.a -l:libarchive.a nettle
        lzma zstd lz4 bz2 z)
    check_c_source_compiles("#include <archive.h>
      int main(void) {
        struct archive *archive = archive_read_new();
        return archive_read_support_format_zip(archive) + archive_read_support_format_tar(archive) +
               archive_read_support_filter_all(archive);
      }" HAVE_STATIC_ARCHIVE)
    if(HAVE_STATIC_ARCHIVE)
      set(NULLNET_LEAN_LIBRARIES ${CMAKE_REQUIRED_LIBRARIES})
    endif()
  endblock()
endif()
