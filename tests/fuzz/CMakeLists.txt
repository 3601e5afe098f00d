# The tests feed the same readers, so both libraries are always built.
add_library(jalad_readers STATIC readers.cpp)
target_link_libraries(jalad_readers PUBLIC jalad_arena)
add_library(jalad_fuzz_entry OBJECT entry.cpp)
target_link_libraries(jalad_fuzz_entry PUBLIC jalad_readers)

if(JALAD_FUZZ)
  # RapidJSON 1.1's stack compares an offset from a null pointer while it is empty.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/support/json.cpp TARGET_DIRECTORY jalad_support
    PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
  add_executable(jalad_fuzz)
  target_link_libraries(jalad_fuzz PRIVATE jalad_fuzz_entry)
  target_link_options(jalad_fuzz PRIVATE -fsanitize=fuzzer)
endif()
