pkg_check_modules(terminal REQUIRED IMPORTED_TARGET libuv libwebsockets openssl ncursesw jansson libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(shoal_terminal STATIC ${sources})
target_link_libraries(shoal_terminal PUBLIC shoal_common PkgConfig::terminal)
