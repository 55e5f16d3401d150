shoal_unit_tests(store shoal_store)
target_compile_definitions(unit_store PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

# As in ../sim: it watches long runs, so under sanitizers tests/long.sh runs it.
if(SHOAL_SANITIZE)
  set_property(TEST store APPEND PROPERTY ENVIRONMENT "CRITERION_TEST_PATTERN=!(released/*_and_lives_on)")
endif()
