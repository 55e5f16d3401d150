find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)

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
  DEPENDS ${installed} ${viewer_sources} tsconfig.json
  COMMENT "Bundling the viewer")

add_library(shoal_web STATIC embed/web_files.c ${table})
