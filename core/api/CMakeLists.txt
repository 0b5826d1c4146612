# The installed library: a small, lasting interface over the rest of core.
add_library(ads_api SHARED comparer.cpp conversions.cpp inspector.cpp pixels.cpp)
add_library(ads::ads ALIAS ads_api)
set_target_properties(ads_api PROPERTIES
  OUTPUT_NAME ads EXPORT_NAME ads VERSION ${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_sources(ads_api PUBLIC FILE_SET HEADERS FILES ads/ads.h)
target_compile_features(ads_api INTERFACE cxx_std_17)
target_link_libraries(ads_api PRIVATE ads_engines)
target_link_options(ads_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
