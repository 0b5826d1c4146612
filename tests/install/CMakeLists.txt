# Also built here, so that the compiler's warnings and the linters see it.
add_executable(ads_example ${PROJECT_SOURCE_DIR}/docs/example/difference.cpp)
target_link_libraries(ads_example PRIVATE ads::ads)

add_test(NAME install/moved_prefix
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved_prefix.sh ${PROJECT_BINARY_DIR})
set_tests_properties(install/moved_prefix PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
