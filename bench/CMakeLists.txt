find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(jalad_bench ${sources})
target_link_libraries(jalad_bench PRIVATE jalad_arena benchmark::benchmark_main)

add_executable(jalad_damage damage/damage.cpp damage/main.cpp)
target_link_libraries(jalad_damage PRIVATE jalad_arena)

add_executable(jalad_planning planning/main.cpp)
target_link_libraries(jalad_planning PRIVATE jalad_arena)

file(GLOB sources CONFIGURE_DEPENDS imitation/*.cpp)
add_executable(jalad_imitation ${sources})
target_link_libraries(jalad_imitation PRIVATE jalad_arena)
