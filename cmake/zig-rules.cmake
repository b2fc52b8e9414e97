# zig's archiver is one of its commands, and it adds debugging data unless it is told not to.
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_FLAGS_RELEASE_INIT "-O3 -g0 -DNDEBUG")
endforeach()
