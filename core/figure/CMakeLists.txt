# Paints comparisons with QPainter, for the screen and for files alike. No widgets.
find_package(Qt6 REQUIRED COMPONENTS Svg)

file(GLOB figure_sources CONFIGURE_DEPENDS *.cpp)
add_library(ads_figure STATIC ${figure_sources})
target_link_libraries(ads_figure PUBLIC ads_core PRIVATE Qt6::Svg cgif imagequant)
