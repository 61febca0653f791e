find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# llama.cpp's samplers are a reference for the tests and a peer for the benchmark. The product never links them.
set(SEEIT_REFERENCES "" CACHE PATH "Where llama.cpp is installed")
find_path(LLAMA_INCLUDE llama.h HINTS ${SEEIT_REFERENCES}/include REQUIRED)
find_library(LLAMA_LIBRARY llama HINTS ${SEEIT_REFERENCES}/lib REQUIRED)
find_library(GGML_LIBRARY ggml-base HINTS ${SEEIT_REFERENCES}/lib REQUIRED)
# Copied, so that no other header from that folder is picked up in place of ours.
file(GLOB llama_headers ${LLAMA_INCLUDE}/llama.h ${LLAMA_INCLUDE}/ggml*.h ${LLAMA_INCLUDE}/gguf.h)
file(COPY ${llama_headers} DESTINATION llama)
add_library(llama INTERFACE IMPORTED)
target_include_directories(llama INTERFACE ${PROJECT_BINARY_DIR}/llama)
# As flags, so that its folder, which has other builds of our libraries, is searched last.
cmake_path(GET LLAMA_LIBRARY PARENT_PATH llama_folder)
target_link_libraries(llama INTERFACE -Wl,${LLAMA_LIBRARY},${GGML_LIBRARY},-rpath,${llama_folder})

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/*_test.cpp)
add_executable(unit_tests ${test_sources} tests/fixtures/tiny_model.cpp)
target_include_directories(unit_tests PRIVATE tests)
target_compile_options(unit_tests PRIVATE -O1)
compile_together(unit_tests)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
target_link_libraries(unit_tests PRIVATE seeit_api GTest::gtest_main rapidcheck llama)

foreach(name dump_scores dump_tensors dump_training)
  add_executable(${name} tests/fixtures/${name}.cpp)
  target_link_libraries(${name} PRIVATE seeit_training)
endforeach()

add_executable(funnel_bench benchmarks/funnel_bench.cpp)
target_include_directories(funnel_bench PRIVATE tests)
target_link_libraries(funnel_bench PRIVATE seeit_sampling llama)

add_executable(tokenize_bench benchmarks/tokenize_bench.cpp)
target_link_libraries(tokenize_bench PRIVATE seeit_text)

# Every test build compiles the fuzz targets, and the one with the address sanitizer links them.
file(GLOB fuzz_targets CONFIGURE_DEPENDS tests/fuzz/targets/*.cpp)
add_library(fuzz_driver OBJECT tests/fuzz/driver.cpp)
target_include_directories(fuzz_driver PUBLIC tests)
target_link_libraries(fuzz_driver PUBLIC seeit_server)
foreach(source ${fuzz_targets})
  cmake_path(GET source STEM name)
  if(SEEIT_SANITIZE STREQUAL "address")
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_driver)
  target_precompile_headers(fuzz_${name} REUSE_FROM seeit_headers)
endforeach()

# `make site` builds these for the browser. Here they only meet the compiler's warnings and clang-tidy.
file(GLOB_RECURSE browser_sources CONFIGURE_DEPENDS src/browser/*.cpp)
list(FILTER browser_sources EXCLUDE REGEX "/highway\\.cpp$")
add_library(browser_check OBJECT ${browser_sources})
target_link_libraries(browser_check PRIVATE seeit_api)
target_compile_options(browser_check PRIVATE -O0)
set_source_files_properties(src/browser/stand_ins/sqlite.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
compile_together(browser_check)
