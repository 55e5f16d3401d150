add_executable(bench_hash print_hashes.c)
target_link_libraries(bench_hash PRIVATE sim_scenarios)
