# The experiments of docs/results.md that need no pair list. They take minutes, so CTest leaves them.
file(GLOB accuracy_sources CONFIGURE_DEPENDS *.cpp)
add_executable(ads_accuracy ${accuracy_sources})
target_link_libraries(ads_accuracy PRIVATE ads_engines ads_test_support)
target_compile_options(ads_accuracy PRIVATE -O0)
