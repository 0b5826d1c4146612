# Everything but the networks, so that most programs and tests load without LibTorch.
file(GLOB core_sources CONFIGURE_DEPENDS
     align/*.cpp analysis/*.cpp base/*.cpp dataset/*.cpp geometry/*.cpp image/*.cpp models/*.cpp
     teapot/*.cpp)
add_library(ads_core STATIC ${core_sources})
target_include_directories(ads_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ads_core
  PUBLIC Qt6::Gui opencv_core opencv_imgproc
  PRIVATE Qt6::Network OpenSSL::Crypto opencv_features2d JPEG::JPEG TIFF::TIFF
          csv exif lcms2 matio)
target_precompile_headers(ads_core PRIVATE ${ADS_COMMON_HEADERS})
qt_add_resources(ads_core models PREFIX /models BASE ../models OPTIONS --no-compress
                 FILES ../models/manifest.json ../models/mask-head.safetensors
                       ../models/cnngeo.safetensors ../models/convert_checkpoint.py)

add_subdirectory(nn)
add_subdirectory(engines)
add_subdirectory(figure)
add_subdirectory(document)
add_subdirectory(api)
