if(SHOAL_OPENCL AND OPENCL_HEADERS)
  # Oclgrind watches the device's program, which no sanitizer sees, and is several times slower under one.
  if(SHOAL_SANITIZE MATCHES address)
    set_source_files_properties(oclgrind_test.c PROPERTIES HEADER_FILE_ONLY ON)
  endif()
  shoal_unit_tests(opencl shoal_app)
  set_property(TEST opencl APPEND PROPERTY ENVIRONMENT
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/opencl/driver_leaks.txt)
endif()
