ads_add_tests(core Qt6::Network matio TIFF::TIFF)
