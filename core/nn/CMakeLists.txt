# The only target that sees LibTorch. It does not see Qt, whose macros clash with LibTorch's headers.
if(Torch_DIR)
  # Or its package would take its libraries from the system's LibTorch, where there is one.
  cmake_path(SET torch_prefix NORMALIZE "${Torch_DIR}/../../..")
  list(PREPEND CMAKE_PREFIX_PATH ${torch_prefix})
endif()
find_package(Torch REQUIRED)

file(GLOB nn_sources CONFIGURE_DEPENDS *.cpp)
add_library(ads_nn SHARED ${nn_sources})
set_target_properties(ads_nn PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ads
                                        INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(ads_nn PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ads_nn PUBLIC opencv_core PRIVATE opencv_imgproc ${TORCH_LIBRARIES})
