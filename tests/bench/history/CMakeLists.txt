add_executable(bench_history bench_history.c invented_year.c)
target_link_libraries(bench_history PRIVATE shoal_store)

add_executable(bench_archive bench_archive.c)
target_link_libraries(bench_archive PRIVATE shoal_app)
