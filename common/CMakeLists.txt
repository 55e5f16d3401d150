pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(shoal_common STATIC ${sources})
target_link_libraries(shoal_common PUBLIC Threads::Threads m PRIVATE PkgConfig::utf8proc)
