cmake_minimum_required(VERSION 3.25)
project(Jalad VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(JALAD_WARNINGS_AS_ERRORS "Stop the build at a warning" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports both falsely inside std::string and std::variant (its bugs 105329 and 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${JALAD_WARNINGS_AS_ERRORS})

find_package(Boost REQUIRED COMPONENTS serialization)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Lua 5.1 EXACT REQUIRED)
find_package(pegtl REQUIRED)
find_package(PNG REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

include(cmake/module.cmake)

# In order of dependence. docs/architecture.md says what each module is for.
jalad_module(support LIBRARIES Boost::serialization fmt::fmt Threads::Threads ZLIB::ZLIB)
jalad_module(game USES support)
jalad_module(wargus_files USES game LIBRARIES ${LUA_LIBRARIES} taocpp::pegtl)
jalad_module(behaviors USES game LIBRARIES taocpp::pegtl)
jalad_module(traces USES behaviors LIBRARIES zstd::libzstd_shared)
jalad_module(casebase USES behaviors LIBRARIES SQLiteCpp)
jalad_module(learning USES traces casebase)
jalad_module(adaptation USES behaviors)
jalad_module(planexec USES casebase adaptation traces)
jalad_module(tactics USES traces)
jalad_module(agent USES planexec tactics)
jalad_module(diagnosis USES adaptation traces LIBRARIES taocpp::pegtl)
jalad_module(exports USES diagnosis LIBRARIES SQLiteCpp)
jalad_module(stratagus_bridge USES wargus_files LIBRARIES PNG::PNG)
jalad_module(simulator USES game)
jalad_module(opponents USES tactics)
jalad_module(arena USES agent diagnosis learning opponents simulator stratagus_bridge)
jalad_module(cli USES arena exports LIBRARIES CLI11::CLI11)

target_include_directories(jalad_wargus_files SYSTEM PUBLIC ${LUA_INCLUDE_DIR})
set_source_files_properties(support/installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "JALAD_VERSION=\"${PROJECT_VERSION}\";JALAD_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

add_executable(jalad cli/main.cpp)
target_link_libraries(jalad PRIVATE jalad_cli)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
