if(NULLNET_SOURCES)
  set(cmocka ${PROJECT_BINARY_DIR}/bundle/lib/libcmocka-static.a)
else()
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  set(cmocka PkgConfig::CMOCKA)
endif()

file(GLOB support CONFIGURE_DEPENDS c/support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC c)
target_link_libraries(test_support PUBLIC nullnet_static nullnet_internal ${cmocka})
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# cmocka passes every test a state, and its assertions convert integers freely.
target_compile_options(test_support PUBLIC -Wno-unused-parameter -Wno-conversion)

file(GLOB tests CONFIGURE_DEPENDS c/test_*.c)
if(NOT LINUX)
  list(FILTER tests EXCLUDE REGEX "test_(corpus|out_of_memory).c$")
endif()
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# These draw millions of samples, on paths that the other tests take too.
set_tests_properties(test_null_laws test_field_nulls test_validity PROPERTIES LABELS release_only)

# The rest need Linux's files in memory, or its linker.
if(NOT LINUX)
  return()
endif()

set_source_files_properties(fuzz/targets.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_sources(test_corpus PRIVATE fuzz/targets.c)
# ISO C cannot list a folder.
set(corpus ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus)
file(GLOB corpus_files CONFIGURE_DEPENDS RELATIVE ${corpus} ${corpus}/*/*)
list(JOIN corpus_files "\",\n\"" corpus_files)
file(CONFIGURE OUTPUT corpus_files.inc CONTENT "\"@corpus_files@\"\n" @ONLY)
target_include_directories(test_corpus PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(allocators malloc calloc realloc aligned_alloc strdup newlocale open_memstream json_loads)
list(TRANSFORM allocators PREPEND LINKER:--wrap=)
target_link_options(test_out_of_memory PRIVATE ${allocators})

if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  foreach(target network archive pattern degrees run fit)
    add_executable(fuzz_${target} fuzz/targets.c)
    target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=fuzz_${target})
    target_link_libraries(fuzz_${target} PRIVATE nullnet_static)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
