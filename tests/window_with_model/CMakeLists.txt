# Apart from the other tests of the window, which do not load LibTorch.
ads_add_tests(window_with_model ads_ui ads_engines)
target_sources(window_with_model_tests PRIVATE ../ui/rig.cpp)
