# XGrammar's C++ core, which no registry has as a library. It is built once, beside the other libraries.
cmake_minimum_required(VERSION 3.25)
project(seeit_xgrammar LANGUAGES CXX)

include(FetchContent)
# Its own CMakeLists.txt builds the Python package, so SOURCE_SUBDIR names a folder that has none.
FetchContent_Declare(xgrammar
  URL https://files.pythonhosted.org/packages/3a/2f/5bf8e8fa6619cff534932f79b0abc81a417d354bc5093252c1a6081d0a93/xgrammar-0.2.9.tar.gz
  URL_HASH SHA256=87b466bca2475e29bb0323abc62c6c33cbcbcff47e5fb800a3e2099ac9620b90
  SOURCE_SUBDIR include)
FetchContent_MakeAvailable(xgrammar)
set(source ${xgrammar_SOURCE_DIR})

file(GLOB sources ${source}/cpp/*.cc ${source}/cpp/converter_ext/*.cc ${source}/cpp/support/*.cc)
add_library(xgrammar STATIC ${sources})
set_target_properties(xgrammar PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_include_directories(xgrammar SYSTEM PUBLIC ${source}/include ${source}/3rdparty/dlpack/include)
target_include_directories(xgrammar PRIVATE ${source}/3rdparty/picojson)
# It only warns where it ignores part of a schema. src/format/grammar.cpp takes those warnings, and refuses.
target_compile_definitions(xgrammar PRIVATE NDEBUG XGRAMMAR_ENABLE_CPPTRACE=0 XGRAMMAR_LOG_CUSTOMIZE=1)
target_compile_options(xgrammar PRIVATE -w)
# Masks are made in these. The others only read a grammar, and optimising them would cost minutes.
list(FILTER sources INCLUDE REGEX "/(earley_parser|grammar_compiler|grammar_matcher|tokenizer_info)\\.cc$")
if(EMSCRIPTEN)
  target_compile_options(xgrammar PRIVATE -Os)
else()
  target_compile_options(xgrammar PRIVATE -O1)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O2)
endif()

file(READ ${source}/3rdparty/picojson/picojson.h picojson LIMIT 4096)
string(REGEX REPLACE "\\*/.*" "*/" picojson "${picojson}")
file(WRITE ${PROJECT_BINARY_DIR}/LICENSE-picojson "${picojson}")
install(TARGETS xgrammar DESTINATION lib)
install(DIRECTORY ${source}/include/xgrammar ${source}/3rdparty/dlpack/include/dlpack DESTINATION include)
install(FILES ${source}/LICENSE ${source}/NOTICE ${PROJECT_BINARY_DIR}/LICENSE-picojson DESTINATION share/xgrammar)
