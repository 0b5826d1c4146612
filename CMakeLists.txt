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
find_package(OpenCV 4.6 REQUIRED COMPONENTS core imgproc features2d)
find_package(JPEG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(TIFF REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)

# Nearly every file reads these, so targets precompile them.
set(ADS_COMMON_HEADERS <algorithm> <functional> <set> <stop_token> <opencv2/core.hpp>
                       <opencv2/imgproc.hpp> <QDir> <QImage> <QJsonObject>)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
