cmake_minimum_required(VERSION 3.23)
project(difference LANGUAGES CXX)

find_package(ads 0.3 REQUIRED)
add_executable(difference difference.cpp)
target_link_libraries(difference PRIVATE ads::ads)
