pkg_check_modules(common REQUIRED IMPORTED_TARGET GLOBAL jansson libutf8proc)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(shoal_common STATIC ${sources})
target_link_libraries(shoal_common PUBLIC Threads::Threads m PkgConfig::common)
