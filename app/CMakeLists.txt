file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS *.cpp)
add_executable(ads ${app_sources})
target_link_libraries(ads PRIVATE ads_document ads_engines ads_figure ads_ui Qt6::Widgets)
