add_executable(bench_creatures bench_creatures.c crowded_sea.c designs.c fates.c)
target_link_libraries(bench_creatures PRIVATE shoal_app)
