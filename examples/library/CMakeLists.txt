cmake_minimum_required(VERSION 3.25)
project(best_step CXX)

find_package(tabiya 0.1 REQUIRED)
add_executable(best_step best_step.cc)
target_link_libraries(best_step PRIVATE tabiya::engine)
