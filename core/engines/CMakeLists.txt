# Joins the engines to their networks. Only this brings LibTorch into a program.
add_library(ads_engines STATIC make_engine.cpp)
target_link_libraries(ads_engines PUBLIC ads_core PRIVATE ads_nn)
