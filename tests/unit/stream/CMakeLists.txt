shoal_unit_tests(stream stream_rig)
