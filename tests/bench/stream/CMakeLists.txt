add_executable(bench_stream stream_bench.c)
target_link_libraries(bench_stream PRIVATE stream_rig)

pkg_check_modules(load REQUIRED IMPORTED_TARGET libuv)
add_executable(stream_load load.c load_socket.c load_viewer.c)
target_link_libraries(stream_load PRIVATE shoal_protocol PkgConfig::load)
