# shoald as a machine without libnats builds it: this bus comes first, so the linker leaves the real one out.
add_executable(shoald_without_nats ${PROJECT_SOURCE_DIR}/server/app/main.c ${PROJECT_SOURCE_DIR}/server/bus/bus_absent.c)
target_link_libraries(shoald_without_nats PRIVATE shoal_app)

# The same for a machine without OpenCL's headers.
add_executable(shoald_without_opencl ${PROJECT_SOURCE_DIR}/server/app/main.c
               ${PROJECT_SOURCE_DIR}/server/opencl/opencl_absent.c)
target_link_libraries(shoald_without_opencl PRIVATE shoal_app)
