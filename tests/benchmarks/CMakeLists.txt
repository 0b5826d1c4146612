# Timings depend on the machine, so CTest leaves them.
add_executable(ads_table_benchmark pair_table.cpp)
target_link_libraries(ads_table_benchmark PRIVATE ads_ui ads_test_support)

add_executable(ads_engine_benchmark engine.cpp)
target_link_libraries(ads_engine_benchmark PRIVATE ads_core ads_nn)

add_executable(ads_window_benchmark window.cpp ../ui/rig.cpp)
target_link_libraries(ads_window_benchmark PRIVATE ads_ui ads_engines ads_test_support)
target_compile_options(ads_window_benchmark PRIVATE -O0)
