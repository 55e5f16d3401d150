shoal_unit_tests(store shoal_store)
target_compile_definitions(unit_store PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
