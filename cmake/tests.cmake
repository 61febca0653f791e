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
target_link_libraries(llama INTERFACE ${LLAMA_LIBRARY} ${GGML_LIBRARY})

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/*_test.cpp)
add_executable(unit_tests ${test_sources} tests/fixtures/tiny_model.cpp)
target_include_directories(unit_tests PRIVATE tests)
target_compile_options(unit_tests PRIVATE -O1)
target_link_libraries(unit_tests PRIVATE seeit_book GTest::gtest_main rapidcheck llama)

add_executable(dump_scores tests/fixtures/dump_scores.cpp)
target_link_libraries(dump_scores PRIVATE seeit_model)

add_executable(funnel_bench benchmarks/funnel_bench.cpp)
target_include_directories(funnel_bench PRIVATE tests)
target_link_libraries(funnel_bench PRIVATE seeit_sampling llama)
