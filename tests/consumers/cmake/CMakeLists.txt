cmake_minimum_required(VERSION 4.4)
project(engine CXX)

find_package(lanewise 0.1 REQUIRED)

add_executable(engine ../engine.cc ../main.cc)
target_link_libraries(engine PRIVATE lanewise::lanewise)
