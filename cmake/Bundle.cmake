# Builds the libraries from NULLNET_SOURCES, which scripts/sources.sh fills, as static ones. It gathers
# their licences in licenses/. This is done while configuring, and once.
set(bundle ${PROJECT_BINARY_DIR}/bundle)
if(CMAKE_TOOLCHAIN_FILE)
  cmake_path(ABSOLUTE_PATH CMAKE_TOOLCHAIN_FILE BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)

# `project` is the folder of its CMakeLists.txt, and the rest are options for that.
function(bundle name project)
  if(EXISTS ${bundle}/${name}.done)
    return()
  endif()
  message(NOTICE "Building ${name}, with its log in ${bundle}")
  set(options ${ARGN} CMAKE_BUILD_TYPE=Release CMAKE_POSITION_INDEPENDENT_CODE=ON
      BUILD_SHARED_LIBS=OFF BUILD_TESTING=OFF CMAKE_POLICY_VERSION_MINIMUM=3.10
      CMAKE_TRY_COMPILE_CONFIGURATION=Release CMAKE_C_STANDARD=11 CMAKE_INSTALL_PREFIX=${bundle} CMAKE_INSTALL_LIBDIR=lib
      CMAKE_FIND_ROOT_PATH=${bundle} CMAKE_PREFIX_PATH=${bundle})
  foreach(inherited TOOLCHAIN_FILE MAKE_PROGRAM OSX_ARCHITECTURES OSX_DEPLOYMENT_TARGET)
    if(CMAKE_${inherited})
      list(APPEND options CMAKE_${inherited}=${CMAKE_${inherited}})
    endif()
  endforeach()
  list(TRANSFORM options PREPEND -D)
  set(work ${bundle}/work/${name})
  set(log ${bundle}/${name}.log)
  set(quietly OUTPUT_FILE ${log} ERROR_FILE ${log} COMMAND_ERROR_IS_FATAL ANY)
  file(MAKE_DIRECTORY ${work})
  cmake_path(ABSOLUTE_PATH project BASE_DIRECTORY ${NULLNET_SOURCES})
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${project} -B ${work} -G ${CMAKE_GENERATOR}
                  -DZIG_TARGET=${ZIG_TARGET} ${options} ${quietly})
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${work} -j ${jobs} --target install ${quietly})
  file(TOUCH ${bundle}/${name}.done)
endfunction()

# Copies a library's licence, and puts its archive, if it has one, before those that it needs.
function(ship name licence)
  configure_file(${NULLNET_SOURCES}/${name}/${licence} licenses/${name}.txt COPYONLY)
  file(GLOB archive ${bundle}/lib/lib${ARGN}.a ${bundle}/lib/lib${ARGN}_static.a)
  set(NULLNET_LIBRARIES ${archive} ${NULLNET_LIBRARIES} PARENT_SCOPE)
endfunction()

set(NULLNET_INCLUDES ${bundle}/include ${NULLNET_SOURCES}/librandom123/include
    ${NULLNET_SOURCES}/xxhash)
list(APPEND NULLNET_DEFINITIONS UTF8PROC_STATIC XML_STATIC MUPARSER_STATIC LIBARCHIVE_STATIC)
ship(librandom123 LICENSE)
ship(xxhash LICENSE)
bundle(plain ${CMAKE_CURRENT_LIST_DIR}/plain SOURCES=${NULLNET_SOURCES}
       WITH_ARCHIVES=${NULLNET_WITH_LIBARCHIVE})
ship(zlib LICENSE z)
ship(utf8proc LICENSE.md utf8proc)
bundle(jansson jansson JANSSON_BUILD_DOCS=OFF JANSSON_EXAMPLES=OFF JANSSON_WITHOUT_TESTS=ON)
ship(jansson LICENSE jansson)

if(NULLNET_WITH_EXPAT)
  # Debian's patches need XML_DTD to have a value, which its option does not give it.
  bundle(expat expat/expat EXPAT_DTD=OFF CMAKE_C_FLAGS=-DXML_DTD=1
         EXPAT_SHARED_LIBS=OFF EXPAT_BUILD_TOOLS=OFF EXPAT_BUILD_EXAMPLES=OFF
         EXPAT_BUILD_TESTS=OFF EXPAT_BUILD_DOCS=OFF EXPAT_BUILD_PKGCONFIG=OFF)
  ship(expat COPYING expat)
endif()

if(NULLNET_WITH_MUPARSER)
  bundle(muparser muparser ENABLE_SAMPLES=OFF ENABLE_OPENMP=OFF CMAKE_CXX_FLAGS=-DMUPARSER_STATIC
         CMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY)
  list(APPEND NULLNET_LIBRARIES stdc++)
  ship(muparser LICENSE muparser)
endif()

if(NULLNET_WITH_LIBARCHIVE)
  bundle(xz-utils xz-utils CREATE_XZ_SYMLINKS=OFF CREATE_LZMA_SYMLINKS=OFF)
  set(unused OPENSSL LIBB2 LIBXML2 EXPAT PCREPOSIX LibGCC CNG TAR CPIO CAT XATTR ACL ICONV TEST WERROR)
  list(TRANSFORM unused REPLACE .+ ENABLE_\\0=OFF)
  bundle(libarchive libarchive ${unused} CMAKE_C_FLAGS=-DLZMA_API_STATIC)
  ship(bzip2 LICENSE bz2)
  ship(lz4 lib/LICENSE lz4)
  ship(libzstd LICENSE zstd)
  ship(xz-utils COPYING lzma)
  ship(libarchive COPYING archive)
endif()

if(NULLNET_TESTS)
  bundle(cmocka cmocka WITH_STATIC_LIB=ON WITH_EXAMPLES=OFF PICKY_DEVELOPER=OFF)
endif()
