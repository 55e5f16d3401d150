file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench_tick ${sources})
target_link_libraries(bench_tick PRIVATE shoal_app)
target_compile_definitions(bench_tick PRIVATE YARDSTICK="${PROJECT_SOURCE_DIR}/tests/bench/yardstick/run")
# For serial_share.c, which times the loops that the simulation hands to a pool.
target_link_options(bench_tick PRIVATE -Wl,--wrap=thread_pool_run,--wrap=thread_pool_size)
