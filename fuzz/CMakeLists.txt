# The tests feed the same readers, so both libraries are always built.
add_library(jalad_readers STATIC readers.cpp)
target_link_libraries(jalad_readers PUBLIC jalad_arena)
add_library(jalad_fuzz_entry OBJECT entry.cpp)
target_link_libraries(jalad_fuzz_entry PUBLIC jalad_readers)

if(JALAD_FUZZ)
  add_executable(jalad_fuzz)
  target_link_libraries(jalad_fuzz PRIVATE jalad_fuzz_entry)
  target_link_options(jalad_fuzz PRIVATE -fsanitize=fuzzer)
endif()
