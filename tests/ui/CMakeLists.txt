ads_add_tests(ui ads_ui)
