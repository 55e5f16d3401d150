pkg_check_modules(history REQUIRED IMPORTED_TARGET sqlite3 jansson libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shoal_history STATIC ${sources})
target_link_libraries(shoal_history PUBLIC shoal_common PkgConfig::history)
