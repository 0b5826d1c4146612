# Only the fuzz preset can link it. The others compile it, so that the linters see it.
add_library(ads_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(ads_fuzzer_entry PUBLIC ads_document ads_figure)
if(ADS_FUZZ)
  add_executable(ads_fuzzer ../parsers/parsers.cpp)
  target_link_libraries(ads_fuzzer PRIVATE ads_fuzzer_entry)
  target_link_options(ads_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
