pkg_check_modules(terminal REQUIRED IMPORTED_TARGET libuv libwebsockets openssl ncursesw libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|share/manual)\\.c$")
add_library(shoal_terminal STATIC ${sources})
target_link_libraries(shoal_terminal PUBLIC shoal_common shoal_history shoal_protocol shoal_report_assets PkgConfig::terminal)

add_executable(shoal main.c)
target_link_libraries(shoal PRIVATE shoal_terminal)
install(TARGETS shoal)
install(FILES share/shoal.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME shoal)

# The man pages are written by a program, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  set(pages ${PROJECT_BINARY_DIR}/man/man1)
  add_executable(shoal_manual share/manual.c)
  target_link_libraries(shoal_manual PRIVATE shoal_terminal)
  set_target_properties(shoal_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(OUTPUT ${pages}/shoal.1
    COMMAND ${CMAKE_COMMAND} -E make_directory ${pages}
    COMMAND shoald --help | $<TARGET_FILE:shoal_manual> ${pages}
    DEPENDS shoal_manual shoald)
  add_custom_target(shoal_man_pages ALL DEPENDS ${pages}/shoal.1)
  install(DIRECTORY ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR})
endif()
