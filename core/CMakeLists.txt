# Everything but the networks, so that most programs and tests load without LibTorch.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX "/core/(api|document|figure|nn|nn/cpu)/[^/]*$")

file(GLOB_RECURSE checked CONFIGURE_DEPENDS *.cpp *.h)
list(APPEND checked ${PROJECT_SOURCE_DIR}/models/manifest.json)
list(JOIN checked "\n" lines)
file(GENERATE OUTPUT sources.txt CONTENT "${lines}")
add_custom_command(OUTPUT source_checksum.cpp DEPENDS ${checked} source_checksum.cmake
  COMMAND ${CMAKE_COMMAND} -DSOURCES=sources.txt -DOUTPUT=source_checksum.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/source_checksum.cmake)

add_library(ads_core STATIC ${core_sources} source_checksum.cpp)
set_source_files_properties(source_checksum.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(ads_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ads_core
  PUBLIC Qt6::Gui opencv_core opencv_imgproc
  PRIVATE Qt6::Network OpenSSL::Crypto opencv_calib3d opencv_features2d JPEG::JPEG TIFF::TIFF
          csv curl exif heif jxl jxl_threads lapack lcms2 matio sqlite3 z)
qt_add_resources(ads_core models PREFIX /models BASE ../models OPTIONS --no-compress
                 FILES ../models/manifest.json ../models/mask-head.safetensors
                       ../models/cnngeo.safetensors ../models/convert_checkpoint.py)

add_subdirectory(nn)

# For programs that make engines: they open the networks' library at run time.
add_library(ads_engines INTERFACE)
target_link_libraries(ads_engines INTERFACE ads_core)
add_dependencies(ads_engines ads_nn)
configure_file(../models/features.safetensors ${PROJECT_BINARY_DIR}/share/ads/features.safetensors
               COPYONLY)

add_subdirectory(figure)
add_subdirectory(document)
add_subdirectory(api)
