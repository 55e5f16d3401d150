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
# Both libraries wait for this, or a parallel build would install twice at once.
add_custom_target(shoal_web_packages DEPENDS ${installed})

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS src/* public/* embed/*.mjs)
set(table ${CMAKE_CURRENT_BINARY_DIR}/web_files_table.c)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed/build.mjs ${table}
  DEPENDS ${installed} ${viewer_sources} tsconfig.json ${PROJECT_SOURCE_DIR}/protocol/genes.h
  COMMENT "Bundling the viewer")

add_library(shoal_web STATIC embed/web_files.c ${table})
add_dependencies(shoal_web shoal_web_packages)

set(report_assets ${CMAKE_CURRENT_BINARY_DIR}/report_assets.c)
add_custom_command(
  OUTPUT ${report_assets}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed/report.mjs ${report_assets}
  DEPENDS ${installed} ${viewer_sources} tsconfig.json
  COMMENT "Bundling the report's script, style and texts")

add_library(shoal_report_assets STATIC ${report_assets})
add_dependencies(shoal_report_assets shoal_web_packages)
