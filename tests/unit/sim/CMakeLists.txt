shoal_unit_tests(sim sim_scenarios)
target_compile_definitions(unit_sim PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

# These watch long runs for what the animals do. Under sanitizers they take minutes, so there tests/long.sh runs them.
if(SHOAL_SANITIZE)
  string(JOIN "|" long_runs "habits/*" "leading/a_school_is_still*" "ruin/two_visitors*" "land/no_rock_floats*"
              "design/no_rule_favours*" "determinism/*_after_2000_ticks" "events/each_has_its_effect"
              "ruin/life_returns*" "balance/without_the_net*" "rounds/*_as_at_full_detail" "pinned/every_scenario*"
              "leading/a_leader_swims*")
  set_property(TEST sim APPEND PROPERTY ENVIRONMENT "CRITERION_TEST_PATTERN=!(${long_runs})")
endif()
