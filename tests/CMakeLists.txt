add_library(ads_test_support STATIC support/main.cpp support/fixtures.cpp support/known_change.cpp
            support/known_pose.cpp support/second_shot.cpp support/specimens.cpp
            support/teapot_changes.cpp)
# Apart, so that a program with a main() of its own can link the rest.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ads_test_support PUBLIC ads_core Qt6::Test Qt6::Widgets)
target_compile_definitions(ads_test_support PRIVATE ADS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for the current folder's sources, and a CTest test for each *_test.cpp among them.
function(ads_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON)
  target_link_libraries(${folder}_tests PRIVATE ads_test_support ${ARGN})
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
