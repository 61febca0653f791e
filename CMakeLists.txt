cmake_minimum_required(VERSION 3.25)
project(seeit VERSION 1.0.0 LANGUAGES CXX)

option(SEEIT_TESTS "Define the test and benchmark programs" OFF)
option(SEEIT_WERROR "Fail on compiler warnings" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Seen from GCC 12 to 16: when a later member's initialiser throws, a nested aggregate is destroyed twice.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  message(WARNING "Use Clang. A program built with GCC can crash on bad input that it should refuse.")
endif()

include(cmake/dependencies.cmake)
include(cmake/assets.cmake)
include(cmake/sanitizers.cmake)
include(cmake/unity.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${SEEIT_WERROR}>:-Werror>)
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wthread-safety>)
# A compiler that fuses multiplies and adds as it likes would give prefill and decode different last bits.
add_compile_options(-ffp-contract=off)
# The kernels keep arrays of vectors, which SVE and RVV forbid; NEON serves those machines.
# The x86 targets left out have nothing that the kernels use over the next one down.
add_compile_definitions(
  "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_SCALAR)")

# The common headers are compiled once for each level of optimisation. Code that only passes work on is optimised
# lightly, since more would cost minutes of building. Much of that cost is inlining, which only the targets that
# write replies keep: without it they take a fifth longer.
set(optimised_folders support text sampling model training engine inspect)
set(inlined_targets seeit_api seeit_server)
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
foreach(headers seeit_headers seeit_light_headers)
  add_library(${headers} OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
  target_link_libraries(${headers} PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
  target_precompile_headers(${headers} PRIVATE cmake/common_headers.h)
endforeach()
target_compile_options(seeit_light_headers PRIVATE -O1)

function(optimise_lightly target)
  target_compile_options(${target} PRIVATE -O1)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT target IN_LIST inlined_targets)
    target_compile_options(${target} PRIVATE -mllvm=-inline-threshold=10)
  endif()
  target_precompile_headers(${target} REUSE_FROM seeit_light_headers)
endfunction()

# One library for each folder of src/. It may use only those named after it, so dependencies point one way.
function(seeit_library folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|^src/${folder}/served/")
  add_library(seeit_${name} STATIC ${sources})
  target_include_directories(seeit_${name} PUBLIC src)
  target_link_libraries(seeit_${name} PUBLIC ${ARGN})
  if(name IN_LIST optimised_folders)
    target_precompile_headers(seeit_${name} REUSE_FROM seeit_headers)
  else()
    optimise_lightly(seeit_${name})
  endif()
  compile_together(seeit_${name})
endfunction()

# The core links no sockets, child processes, curl or OpenSSL, so that a WebAssembly module can use it.
seeit_library(support Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
seeit_library(text seeit_support seeit_assets icu pcre2 quickjs utf8proc)
seeit_library(sampling seeit_support hwy::hwy hwy::hwy_contrib)
seeit_library(conversation seeit_sampling)
seeit_library(format seeit_conversation seeit_text xgrammar)
seeit_library(model seeit_conversation hwy::hwy)
seeit_library(training seeit_model seeit_text)
seeit_library(engine seeit_model seeit_format)
seeit_library(book seeit_engine zip zlib yaml-cpp::yaml-cpp)
seeit_library(store seeit_conversation seeit_text SQLiteCpp zstd)
seeit_library(inspect seeit_book)
seeit_library(labs seeit_inspect seeit_store seeit_training)
seeit_library(session seeit_book seeit_store)
seeit_library(roleplay seeit_inspect seeit_session)
seeit_library(room seeit_session)
seeit_library(cases seeit_inspect seeit_store)
seeit_library(api seeit_cases seeit_labs seeit_roleplay seeit_room)
# Without errno, the optimiser's square roots are taken several at a time.
set_source_files_properties(src/training/trainer.cpp PROPERTIES COMPILE_OPTIONS -fno-math-errno SKIP_PRECOMPILE_HEADERS ON)

# The rest is for the native program.
seeit_library(system seeit_support boost_process CURL::libcurl OpenSSL::Crypto)
seeit_library(hub seeit_engine seeit_system)
seeit_library(engine/served seeit_hub boost_json)
seeit_library(models seeit_book seeit_served)
seeit_library(monitor seeit_engine ${CMAKE_DL_LIBS})
seeit_library(server seeit_api seeit_models seeit_monitor)
seeit_library(cli seeit_server CLI11::CLI11 indicators::indicators)

# The linker keeps the first copy of a template. With support's objects first, JSON's copy is a fully optimised one.
add_executable(seeit $<TARGET_OBJECTS:seeit_support> src/cli/main.cpp)
target_link_libraries(seeit PRIVATE seeit_cli)
optimise_lightly(seeit)
target_compile_definitions(seeit PRIVATE SEEIT_VERSION="${PROJECT_VERSION}")

include(cmake/install.cmake)

if(SEEIT_TESTS)
  include(cmake/tests.cmake)
endif()
