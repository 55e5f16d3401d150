pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
find_library(http_parser_library http_parser REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(shoal_net STATIC ${sources})
target_link_libraries(shoal_net PUBLIC shoal_protocol PkgConfig::uv PRIVATE PkgConfig::websockets ${http_parser_library})
