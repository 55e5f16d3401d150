pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)

# Everything but main, so that tests and fuzzers can link it.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(shoal_app STATIC ${sources})
target_link_libraries(shoal_app PUBLIC shoal_sim shoal_opencl shoal_stream shoal_store shoal_history shoal_net shoal_bus shoal_web
                                PRIVATE PkgConfig::inih PkgConfig::crypto)

add_executable(shoald main.c)
target_link_libraries(shoald PRIVATE shoal_app)
install(TARGETS shoald)
