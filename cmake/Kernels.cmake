# Compiles each *_kernel.c again for each vector instruction set, under a target attribute, so that no
# file needs flags of its own. The features match the checks in src/platform/processor.c.
function(add_kernels target vector_bytes features)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/*_kernel.c)
  foreach(kernel ${kernels})
    string(REPLACE _kernel.c _${target}.c variant ${PROJECT_BINARY_DIR}/kernels/${kernel})
    configure_file(cmake/kernel.c.in ${variant} @ONLY)
    target_sources(nullnet_objects PRIVATE ${variant})
  endforeach()
endfunction()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" NULLNET_X86)
# On Windows, GCC spills vectors to a stack that it has not aligned.
if(NULLNET_X86 AND NOT (WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU))
  target_compile_definitions(nullnet_internal INTERFACE NN_X86_KERNELS)
  set(avx2 avx2,bmi,bmi2,popcnt)
  add_kernels(avx2 32 ${avx2})
  add_kernels(avx512 64 ${avx2},avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq)
endif()
