# The bundled libraries that need no configuring.
cmake_minimum_required(VERSION 4.4)
project(plain LANGUAGES C)

function(add_plain name folder headers)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/)
  list(TRANSFORM headers PREPEND ${SOURCES}/${folder}/)
  file(GLOB sources ${ARGN})
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
  install(FILES ${headers} TYPE INCLUDE)
endfunction()

add_compile_definitions(UTF8PROC_STATIC ZSTD_DISABLE_ASM HAVE_UNISTD_H)
add_plain(z zlib "zlib.h;zconf.h" *.c)
target_compile_definitions(z PRIVATE fdopen=fdopen) # or it takes macOS for the Mac OS of old
add_plain(utf8proc utf8proc utf8proc.h utf8proc.c)
if(NOT WITH_ARCHIVES)
  return()
endif()
add_plain(bz2 bzip2 bzlib.h blocksort.c bzlib.c *compress.c *table.c huffman.c)
add_plain(lz4 lz4/lib "lz4.h;lz4hc.h" lz4.c lz4hc.c)
add_plain(zstd libzstd/lib "zstd.h;zstd_errors.h" common/*.c compress/*.c decompress/*.c)
