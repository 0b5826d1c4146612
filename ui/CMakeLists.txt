# The window. It is given its engines, so neither it nor its tests load LibTorch.
find_package(Qt6 REQUIRED COMPONENTS PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(ads_ui STATIC ${ui_sources})
set_target_properties(ads_ui PROPERTIES AUTOMOC ON)
target_link_libraries(ads_ui
  PUBLIC ads_document ads_figure Qt6::Widgets
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport Qt6::Svg)
# Widgets spend their time in Qt and in core, so optimising them further only slows the build.
target_compile_options(ads_ui PRIVATE $<$<CONFIG:Release>:-Og>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.png)
qt_add_resources(ads_ui window PREFIX / BASE ${resources} FILES ${resource_files})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(ads_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
