add_executable(bench_observe observe.c observations.c script.c)
target_link_libraries(bench_observe PRIVATE shoal_sim)
