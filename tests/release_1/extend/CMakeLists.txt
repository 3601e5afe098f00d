cmake_minimum_required(VERSION 3.25)
project(Extend LANGUAGES C CXX)

if(NOT TARGET Jalad::Jalad)
  find_package(Jalad 0.1 REQUIRED)
endif()
add_executable(extended main.cpp)
target_link_libraries(extended PRIVATE Jalad::Jalad)
