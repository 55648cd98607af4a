# A project of its own, built against an installed bouton: see docs/cpp.md.
cmake_minimum_required(VERSION 3.22)
project(halving LANGUAGES CXX)

find_package(bouton 0.1 REQUIRED)

add_executable(halving main.cpp)
target_link_libraries(halving PRIVATE bouton::bouton)
