# zig's archiver is one of its commands, and left to itself it adds debugging data and frame pointers,
# and stops at -O2.
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_FLAGS_RELEASE_INIT "-O3 -Xclang -O3 -g0 -fomit-frame-pointer -DNDEBUG")
endforeach()

# A static library has no use for Windows' version resources.
file(TOUCH ${CMAKE_BINARY_DIR}/empty.c)
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_C_COMPILER> -c \"${CMAKE_BINARY_DIR}/empty.c\" -o <OBJECT>")
