find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(LUA_PROGRAM NAMES lua5.1 lua51 REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(fuzz|release_1)/")
file(GENERATE OUTPUT jalad INPUT helpers/quick.sh USE_SOURCE_PERMISSIONS)
add_executable(jalad_tests ${sources})
target_link_libraries(jalad_tests PRIVATE jalad_cli jalad_readers GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(jalad_tests PRIVATE
  JALAD_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/jalad"
  JALAD_FULL_PROGRAM="$<TARGET_FILE:jalad>"
  JALAD_MODULES="${PROJECT_BINARY_DIR}/modules.txt"
  JALAD_LUA="${LUA_PROGRAM}")
# The tests are compiled in a few units, so that both cores are used and an edit is quick.
set_target_properties(jalad_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  if(source MATCHES "/tests/planexec/")
    set(unit planexec)
  elseif(source MATCHES "/tests/(adaptation|analysis|behaviors|casebase|learning|traces)/")
    set(unit cases)
  elseif(source MATCHES "/tests/(cli|ide|robustness)/")
    set(unit program)
  else()
    set(unit engines)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()
# Optimizing the tests themselves would double the build's time and gain nothing.
target_compile_options(jalad_tests PRIVATE -O0)
add_dependencies(jalad_tests jalad)
gtest_discover_tests(jalad_tests DISCOVERY_TIMEOUT 60)

# A program built without the sanitizers could not link libraries built with them.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_test(NAME Install.WorksOutsideTheCheckout
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR})
  add_test(NAME Release1.ItsExampleAndHeadersBuildAgainstTheInstallation
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release_1/check.sh ${PROJECT_BINARY_DIR})
  # Each file of the Python package's tests is one test here.
  file(GLOB python_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/tests/test_*.py)
  foreach(file IN LISTS python_tests)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND ${CMAKE_COMMAND} -E env JALAD_PROGRAM=$<TARGET_FILE:jalad>
      sh -c "exec \"\${JALAD_PYTHON:-/usr/bin/python3}\" -m pytest -q \"$0\"" ${file})
  endforeach()
endif()
add_test(NAME Signature.EveryGameEndsAsRecorded
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/signature.sh $<TARGET_FILE:jalad>)
