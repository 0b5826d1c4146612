ads_add_tests(library ads::ads)
