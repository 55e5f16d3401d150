shoal_unit_tests(server shoal_app)
