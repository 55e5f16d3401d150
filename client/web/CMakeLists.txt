find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)
execute_process(COMMAND ${NODE} -p process.versions.node OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
if(node_version VERSION_LESS 18)
  unset(NODE CACHE)
  unset(NPM CACHE)
  message(FATAL_ERROR "Shoal needs Node 18 or later to build its viewer, and this is ${node_version}. "
                      "Put a newer one on PATH, from https://nodejs.org/en/download.")
endif()

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
  DEPENDS package.json package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the viewer's npm packages")

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS src/* public/* embed/*.mjs)
set(table ${CMAKE_CURRENT_BINARY_DIR}/web_files_table.c)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed/build.mjs ${table}
  DEPENDS ${installed} ${viewer_sources} tsconfig.json ${PROJECT_SOURCE_DIR}/protocol/genes.h
  COMMENT "Bundling the viewer")

add_library(shoal_web STATIC embed/web_files.c ${table})
