# The only target that sees LibTorch. It does not see Qt, whose macros clash with LibTorch's headers.
find_package(Torch REQUIRED)

file(GLOB nn_sources CONFIGURE_DEPENDS *.cpp)
add_library(ads_nn STATIC ${nn_sources})
target_include_directories(ads_nn PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ads_nn PUBLIC opencv_core PRIVATE opencv_imgproc ${TORCH_LIBRARIES})
