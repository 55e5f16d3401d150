add_executable(bench_hash print_hash.c)
target_link_libraries(bench_hash PRIVATE shoal_sim)
