# A user's work on one pair: where its images are, the corrections, and the .ads file that keeps it.
file(GLOB document_sources CONFIGURE_DEPENDS *.cpp)
add_library(ads_document STATIC ${document_sources})
target_link_libraries(ads_document PUBLIC ads_core)
