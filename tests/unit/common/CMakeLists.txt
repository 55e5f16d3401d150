shoal_unit_tests(common shoal_common)
