# Configures only if the system has the dependencies that pkg-config cannot see.
cmake_minimum_required(VERSION 4.4)
project(probe CXX)
find_package(CpuFeatures 0.7 REQUIRED)
find_package(tl-expected 1.0 REQUIRED)
