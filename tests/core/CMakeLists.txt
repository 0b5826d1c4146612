ads_add_tests(core)
