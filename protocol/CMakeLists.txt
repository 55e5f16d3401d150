pkg_search_module(msgpack REQUIRED IMPORTED_TARGET GLOBAL msgpack-c msgpack)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shoal_protocol STATIC ${sources})
target_link_libraries(shoal_protocol PUBLIC shoal_common PkgConfig::msgpack PkgConfig::jansson)
