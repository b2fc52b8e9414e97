# Compiles for Windows with Debian's clang and mingw-w64. zig would first spend minutes on its own C
# library, but this has no C++ library for UCRT, and so cannot build muparser.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_C_FLAGS_INIT -D_UCRT)
# Its threads were built for the older C library, which has another name for setjmp.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-static -lucrt -Wl,--undefined=__intrinsic_setjmp,--defsym=_setjmp=__intrinsic_setjmp")
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
