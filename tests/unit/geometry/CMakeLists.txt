shoal_unit_tests(geometry shoal_sim)
