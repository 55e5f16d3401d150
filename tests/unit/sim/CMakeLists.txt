shoal_unit_tests(sim sim_scenarios)
target_compile_definitions(unit_sim PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
