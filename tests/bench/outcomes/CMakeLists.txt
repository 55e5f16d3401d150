add_executable(bench_observe observe.c)
target_link_libraries(bench_observe PRIVATE shoal_sim)
