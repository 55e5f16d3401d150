shoal_unit_tests(history shoal_store)
