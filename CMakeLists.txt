cmake_minimum_required(VERSION 3.25)
file(STRINGS core/base/version.h version REGEX kVersion)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(ads VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Explains how the objects in two images differ")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(CTest)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network Widgets Test)
find_package(OpenCV 4.6 REQUIRED COMPONENTS core imgproc features2d calib3d)
find_package(JPEG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(TIFF REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)

# Most of a build is spent parsing the libraries' headers, so sources are compiled in groups.
# File-local names must therefore be unique within a target.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile sources in groups")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Sources in a group")

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
