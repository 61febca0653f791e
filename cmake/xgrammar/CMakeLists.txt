# XGrammar's C++ core, which no registry has as a library. It is built once, beside the other libraries.
cmake_minimum_required(VERSION 3.25)
project(seeit_xgrammar LANGUAGES CXX)

include(FetchContent)
# Its own CMakeLists.txt builds the Python package, so SOURCE_SUBDIR names a folder that has none.
FetchContent_Declare(xgrammar
  URL ${PROJECT_SOURCE_DIR}/../../.deps/xgrammar-0.2.9.tar.gz
  URL_HASH SHA256=87b466bca2475e29bb0323abc62c6c33cbcbcff47e5fb800a3e2099ac9620b90
  SOURCE_SUBDIR include)
FetchContent_MakeAvailable(xgrammar)
set(source ${xgrammar_SOURCE_DIR})

function(amend file old new)
  file(READ ${source}/cpp/${file} text)
  string(FIND "${text}" "${old}" at)
  if(at GREATER -1)
    string(REPLACE "${old}" "${new}" text "${text}")
    file(WRITE ${source}/cpp/${file} "${text}")
  endif()
endfunction()
# A string with a length limit let raw control characters through, which JSON forbids. Escapes stay out of it too,
# since with them each mask took 14 ms.
amend(json_schema_converter.cc
  [=[{{'"', '"'}, {'\\', '\\'}, {'\r', '\r'}, {'\n', '\n'}}, true);
      int32_t body]=]
  [=[{{'"', '"'}, {'\\', '\\'}, {0, 0x1f}}, true);
      int32_t body]=])
# In a pattern, (ab{1,2})? let "b" through, since skipping the group led into it. x{2,} had a like fault.
amend(fsm.cc
  [=[if (!ends_.empty()) {
    fsm.AddEpsilonEdge(start_, ends_.front());
  }
  return FSMWithStartEnd(fsm, start_, ends_);]=]
  [=[const int start = fsm.AddState(), end = fsm.AddState();
  fsm.AddEpsilonEdge(start, start_);
  fsm.AddEpsilonEdge(start, end);
  for (int old_end : ends_) fsm.AddEpsilonEdge(old_end, end);
  return FSMWithStartEnd(fsm, start, {end});]=])
amend(fsm_builder.cc
  [=[if (!has_upper_bound) {
    for (int i = 2;]=]
  [=[if (!has_upper_bound) {
    std::vector<FSMWithStartEnd> copies(state.lower_bound, child);
    copies.push_back(child.Star());
    return ResultOk(FSMWithStartEnd::Concat(copies));
    for (int i = 2;]=])
# GBNF allows an empty alternative, and llama.cpp's own json.gbnf has one.
amend(grammar_parser.cc
  [=[ParseSequence() {
  std::vector]=]
  [=[ParseSequence() {
  if (Peek().type == TokenType::Pipe || Peek().type == TokenType::RParen) return builder_.AddEmptyStr();
  std::vector]=])

file(GLOB sources ${source}/cpp/*.cc ${source}/cpp/converter_ext/*.cc ${source}/cpp/support/*.cc)
add_library(xgrammar STATIC ${sources})
set_target_properties(xgrammar PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_include_directories(xgrammar SYSTEM PUBLIC ${source}/include ${source}/3rdparty/dlpack/include)
target_include_directories(xgrammar PRIVATE ${source}/3rdparty/picojson)
# It only warns where it ignores part of a schema. src/format/grammar.cpp takes those warnings, and refuses.
target_compile_definitions(xgrammar PRIVATE NDEBUG XGRAMMAR_ENABLE_CPPTRACE=0 XGRAMMAR_LOG_CUSTOMIZE=1)
target_compile_options(xgrammar PRIVATE -w)
# Its files compile sooner as one unit. This one has a private name that another has too.
set_target_properties(xgrammar PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
list(FILTER sources EXCLUDE REGEX "/minimax_m3\\.cc$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all)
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
