ads_add_tests(document ads_document)
