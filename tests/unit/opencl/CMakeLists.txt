if(SHOAL_OPENCL AND OPENCL_HEADERS)
  shoal_unit_tests(opencl shoal_app)
  set_property(TEST opencl APPEND PROPERTY ENVIRONMENT
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/opencl/driver_leaks.txt)
endif()
