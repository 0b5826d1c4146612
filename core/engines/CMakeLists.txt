# Joins the engines to their networks, which it loads at run time.
add_library(ads_engines STATIC cnngeo_course.cpp make_engine.cpp networks.cpp)
target_link_libraries(ads_engines PUBLIC ads_core)
add_dependencies(ads_engines ads_nn)
