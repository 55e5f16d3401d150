add_executable(bench_tick tick_bench.c)
target_link_libraries(bench_tick PRIVATE shoal_store)
target_compile_definitions(bench_tick PRIVATE YARDSTICK="${PROJECT_SOURCE_DIR}/tests/bench/yardstick/run")
