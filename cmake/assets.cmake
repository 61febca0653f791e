# The page, the template engine and the vocabularies are made with Node and built into the program.
find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)

set(installed ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --loglevel=error
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Installing npm packages")

# The labs show marked stretches of the C++. This file changes only when they do, so other edits leave the page alone.
set(lab_code ${PROJECT_BINARY_DIR}/lab-code.json)
file(GLOB_RECURSE marked_sources CONFIGURE_DEPENDS src/*.cpp src/*.h)
add_custom_command(
  OUTPUT ${lab_code}
  COMMAND ${NODE} scripts/lab-code.ts ${lab_code}
  DEPENDS ${marked_sources} scripts/lab-code.ts
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Finding the code that the labs show")

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS web/* languages/* lessons/* characters/* src/*.ts src/*.json)
# The build writes the first, and only `make site` uses the others.
list(FILTER page_sources EXCLUDE REGEX "/schema\\.d\\.ts$|/web/site/(worker|start)/")
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/embedded.cpp
  COMMAND ${NODE} scripts/build-assets.ts ${PROJECT_BINARY_DIR}
  DEPENDS ${installed} ${page_sources} scripts/build-assets.ts scripts/build-api.ts scripts/embedded-files.ts
          scripts/browsers.ts scripts/languages.ts .browserslistrc docs/openapi.yaml ${lab_code}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building the page")

add_library(seeit_assets STATIC ${PROJECT_BINARY_DIR}/embedded.cpp)
target_include_directories(seeit_assets PRIVATE src)
