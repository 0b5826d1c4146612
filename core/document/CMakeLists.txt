# The .ads file, which keeps a user's work on one pair.
file(GLOB document_sources CONFIGURE_DEPENDS *.cpp)
add_library(ads_document STATIC ${document_sources})
target_link_libraries(ads_document PUBLIC ads_core)
