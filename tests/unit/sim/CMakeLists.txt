shoal_unit_tests(sim shoal_sim)
