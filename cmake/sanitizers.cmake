set(SEEIT_SANITIZE "" CACHE STRING "address (with undefined behaviour, and the fuzzers) or thread")

if(SEEIT_SANITIZE STREQUAL "address")
  set(sanitizers address,undefined,fuzzer-no-link)
elseif(SEEIT_SANITIZE STREQUAL "thread")
  set(sanitizers thread)
elseif(SEEIT_SANITIZE)
  message(FATAL_ERROR "SEEIT_SANITIZE must be address or thread.")
else()
  return()
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer")
add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all)
add_link_options(-fsanitize=${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# With every check in their inner loops, a real model would take an hour over the tests, and so would training.
# They keep the checks of addresses.
file(GLOB kernels src/model/kernels/*.cpp src/training/kernels.cpp src/training/operations.cpp)
set_source_files_properties(${kernels} PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O2;-fno-sanitize=undefined,fuzzer-no-link,thread")
