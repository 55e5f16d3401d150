shoal_unit_tests(store shoal_store)
