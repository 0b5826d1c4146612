ads_add_tests(figure ads_figure)
