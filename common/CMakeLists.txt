file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(shoal_common STATIC ${sources})
target_link_libraries(shoal_common PUBLIC Threads::Threads m)
