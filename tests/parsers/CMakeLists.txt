ads_add_tests(parsers ads_document ads_figure)
