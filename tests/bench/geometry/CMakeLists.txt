add_executable(bench_geometry geometry_bench.c ${PROJECT_SOURCE_DIR}/tests/unit/geometry/scenes.c)
target_link_libraries(bench_geometry PRIVATE shoal_sim)
