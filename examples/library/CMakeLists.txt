cmake_minimum_required(VERSION 3.25)
project(Cage LANGUAGES CXX)

find_package(Lancer 0.1 REQUIRED)
add_executable(cage cage.cpp)
target_link_libraries(cage PRIVATE Lancer::Lancer)
