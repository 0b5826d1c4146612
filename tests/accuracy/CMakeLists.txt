# The experiments of docs/results.md that need no pair list. They take minutes, so CTest leaves them.
add_executable(ads_accuracy main.cpp doubt.cpp independence.cpp masks.cpp outlined.cpp
               poses.cpp prompts.cpp calibration.cpp)
target_link_libraries(ads_accuracy PRIVATE ads_engines ads_test_support)
target_compile_options(ads_accuracy PRIVATE -O0)
