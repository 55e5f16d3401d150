file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shoal_stream STATIC ${sources})
target_link_libraries(shoal_stream PUBLIC shoal_sim shoal_protocol)
