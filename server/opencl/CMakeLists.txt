option(SHOAL_OPENCL "Build the OpenCL back end, if its headers are installed" ON)
if(SHOAL_OPENCL)
  find_path(OPENCL_HEADERS CL/cl.h)
endif()

add_library(shoal_opencl STATIC gpu_files.c)
target_link_libraries(shoal_opencl PUBLIC shoal_sim)
if(SHOAL_OPENCL AND OPENCL_HEADERS)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/program_source.c)
  add_custom_command(OUTPUT ${program} DEPENDS embed_program.cmake ${SIM_DEVICE_SOURCES} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${SIM_DEVICE_SOURCES}" -DOUTPUT=${program}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_program.cmake)
  target_sources(shoal_opencl PRIVATE devices.c loader.c opencl.c session.c ${program})
  target_include_directories(shoal_opencl SYSTEM PUBLIC ${OPENCL_HEADERS})
  target_link_libraries(shoal_opencl PRIVATE ${CMAKE_DL_LIBS})
else()
  message(STATUS "Building without OpenCL: `--kernel opencl` will say so, and use the processor")
  target_sources(shoal_opencl PRIVATE opencl_absent.c)
endif()
