ads_add_tests(engine ads_engines ads_nn)
