ads_add_tests(app)
add_dependencies(app_tests ads)
target_compile_definitions(app_tests PRIVATE ADS_PROGRAM="$<TARGET_FILE:ads>")
