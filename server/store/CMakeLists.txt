pkg_check_modules(store REQUIRED IMPORTED_TARGET libzstd libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shoal_store STATIC ${sources})
target_link_libraries(shoal_store PUBLIC shoal_sim shoal_history PkgConfig::store)
