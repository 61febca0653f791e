# The core as WebAssembly. `make site` configures this project with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.25)
project(seeit_browser LANGUAGES CXX)

set(SEEIT_HEADERS "" CACHE PATH "The folder that holds the headers of Boost, fmt, Highway and nlohmann_json")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH src)

# That folder's other headers are for the native program, and must stay out of sight.
set(headers ${PROJECT_BINARY_DIR}/include)
foreach(header sqlite3 SQLiteCpp/Database SQLiteCpp/Statement SQLiteCpp/Transaction SQLiteCpp/VariadicBind)
  file(CONFIGURE OUTPUT ${headers}/${header}.h CONTENT "#include \"browser/stand_ins/sqlite.h\"\n")
endforeach()
foreach(library boost fmt hwy nlohmann)
  file(CREATE_LINK ${SEEIT_HEADERS}/${library} ${headers}/${library} SYMBOLIC)
endforeach()

set(folders support text sampling conversation format model training engine book store inspect cases labs session roleplay room api browser)
# These use a native library, or Linux. stand_ins/ does their work through the host.
set(native
  "/engine/served/|/browser/grammars/|/(support/container|format/grammar|text/(regex|script_sandbox|segments|normal_forms)|store/packing|imports/(archive|yaml_fields))\\.cpp$")

include(${src}/../cmake/unity.cmake)
include_directories(${src})
include_directories(SYSTEM ${headers})
add_compile_definitions(NDEBUG FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
add_compile_options(-fwasm-exceptions)
set(warnings -Wall -Wextra -Werror -Wno-missing-field-initializers)

# From -O2 on, Emscripten 4.0.9 passes wasm-opt a flag that conda-forge's build of it lacks. So it is run here.
function(optimise_module name level)
  target_link_options(${name} PRIVATE -O1 -g0 -fwasm-exceptions --no-entry -sASSERTIONS=0 -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND wasm-opt ${level} --enable-simd --enable-threads
    --enable-exception-handling --enable-bulk-memory --enable-sign-ext --enable-mutable-globals --enable-multivalue
    --enable-nontrapping-float-to-int --enable-reference-types ${name}.wasm -o ${name}.wasm)
endfunction()

add_subdirectory(${src}/../cmake/xgrammar xgrammar)
add_executable(grammars grammars/main.cpp host.cpp ${src}/format/grammar.cpp)
set_target_properties(grammars PROPERTIES SUFFIX .wasm)
target_compile_options(grammars PRIVATE ${warnings} -Oz)
target_link_libraries(grammars PRIVATE xgrammar)
target_link_options(grammars PRIVATE -sSTANDALONE_WASM -sMAXIMUM_MEMORY=512MB -sEXPORTED_FUNCTIONS=_seeit_grammars,_malloc,_free)
optimise_module(grammars -O1)

# The arithmetic is compiled for speed, and all else for size.
set(arithmetic "/src/(model/(kernels/.*|layers/(attention|batch|convolution|delta_net|experts|mlp)|block_form|checkpoint|matrix|packing|kv_cache|thread_pool|gguf/block_types)|sampling/(candidates|funnel|stages/.*|top_guesses|vector_math)|training/(kernels|operations|pass|trainer)|inspect/embeddings|text/bpe|browser/stand_ins/highway)\\.cpp$")
add_library(fast OBJECT)
add_library(small OBJECT)
foreach(folder ${folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX ${native})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  set(fast ${sources})
  list(FILTER fast INCLUDE REGEX ${arithmetic})
  list(FILTER sources EXCLUDE REGEX ${arithmetic})
  target_sources(fast PRIVATE ${fast})
  target_sources(small PRIVATE ${sources})
endforeach()
target_compile_options(fast PRIVATE -O3)
target_compile_options(small PRIVATE -Oz)
foreach(target fast small)
  target_compile_options(${target} PRIVATE ${warnings} -ffp-contract=off -fno-math-errno -msimd128 -pthread)
  target_precompile_headers(${target} PRIVATE ${src}/../cmake/common_headers.h)
  compile_together(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endforeach()

# The same objects are linked twice, since a module with shared memory loads only where there can be threads.
foreach(name one_thread threads)
  add_executable(${name} $<TARGET_OBJECTS:fast> $<TARGET_OBJECTS:small>)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs LINK_DEPENDS ${PROJECT_SOURCE_DIR}/imports.js)
  target_link_options(${name} PRIVATE --js-library=${PROJECT_SOURCE_DIR}/imports.js
    -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM
    -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB
    -sEXPORTED_FUNCTIONS=_seeit_call,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,MEMFS,ENV,wasmMemory)
  optimise_module(${name} -O2)
endforeach()
target_link_options(threads PRIVATE -pthread -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE=Module.helpers
  -sPTHREAD_POOL_SIZE_STRICT=2 -sDEFAULT_PTHREAD_STACK_SIZE=512KB)
