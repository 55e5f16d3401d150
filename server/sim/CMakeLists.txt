file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shoal_sim STATIC ${sources})
target_link_libraries(shoal_sim PUBLIC shoal_common)
