cmake_minimum_required(VERSION 3.25)
project(Jalad VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(JALAD_WARNINGS_AS_ERRORS "Stop the build at a warning" OFF)
option(JALAD_WEB "Build the IDE's pages, which takes npm" ON)
option(JALAD_FUZZ "Build jalad_fuzz, which takes Clang and -fsanitize=fuzzer-no-link" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

# Each library is compiled as one unit, since its files spend most of their time on the same headers
# and templates. So two files of a library cannot keep the same name private.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of each library together")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports both falsely inside std::string and std::variant (its bugs 105329 and 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # In a unit of several files, it takes each of them for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${JALAD_WARNINGS_AS_ERRORS})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/headers.cmake)
include(cmake/module.cmake)

# In order of dependence. docs/architecture.md says what each module is for.
jalad_module(support
  LIBRARIES Boost::serialization fmt::fmt ICU::uc ${LUA_LIBRARIES} Threads::Threads ZLIB::ZLIB)
jalad_module(game USES support)
jalad_module(behaviors USES game LIBRARIES taocpp::pegtl)
jalad_module(simulator USES game)

jalad_module(wargus_files IN stratagus_bridge/files USES game LIBRARIES taocpp::pegtl)
jalad_module(stratagus_bridge IN stratagus_bridge stratagus_bridge/art
  USES wargus_files LIBRARIES PNG::PNG)

jalad_module(traces USES behaviors LIBRARIES zstd::libzstd_shared)
jalad_module(casebase USES behaviors LIBRARIES SQLiteCpp)
jalad_module(adaptation USES behaviors)
jalad_module(learning USES traces casebase)

jalad_module(htn IN planexec/htn USES support)
jalad_module(lookahead IN planexec/lookahead USES adaptation htn)
jalad_module(planexec IN planexec planexec/orders USES casebase lookahead traces)
jalad_module(reflexes IN planexec/reflexes USES traces LIBRARIES taocpp::pegtl)
jalad_module(tactics IN planexec/tactics USES traces)
jalad_module(agent IN planexec/agent USES planexec reflexes tactics)

jalad_module(diagnosis IN analysis/diagnosis USES adaptation reflexes LIBRARIES taocpp::pegtl)
jalad_module(exports IN analysis/exports USES diagnosis LIBRARIES SQLiteCpp)
jalad_module(compiler IN analysis/compiler USES planexec tactics wargus_files)

jalad_module(opponents IN arena/opponents arena/opponents/rush USES tactics)
jalad_module(arena IN arena arena/match arena/experiments arena/teaching arena/repair arena/measures
  USES agent diagnosis learning opponents simulator stratagus_bridge)
jalad_module(training IN arena/training USES arena)
jalad_module(reports IN arena/reports USES arena exports)
jalad_module(ide USES compiler reports training LIBRARIES PkgConfig::httplib)
jalad_module(cli USES ide LIBRARIES CLI11::CLI11)

# In release 1, a program that linked the reflexes could read maps as well.
target_link_libraries(jalad_reflexes INTERFACE jalad_wargus_files)
target_include_directories(jalad_support SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
target_include_directories(jalad_support SYSTEM PUBLIC ${LUA_INCLUDE_DIR})
# At -O2 alone, GCC leaves the loops over a map's tiles one tile at a time.
target_compile_options(jalad_game PRIVATE -ftree-vectorize)
# The grammars take in all of PEGTL's names, and the three ways of writing a rush share theirs.
set_source_files_properties(analysis/diagnosis/catalog_syntax.cpp behaviors/syntax.cpp
  planexec/reflexes/forms.cpp arena/opponents/rush/agents.cpp arena/opponents/rush/hybrid.cpp
  arena/opponents/rush/machines.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(RELATIVE_PATH home ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/jalad)
set_property(SOURCE support/installation.cpp PROPERTY COMPILE_DEFINITIONS
  JALAD_VERSION="${PROJECT_VERSION}" JALAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  JALAD_HOME_FROM_PROGRAM="${home}")

add_executable(jalad cli/main.cpp)
target_link_libraries(jalad PRIVATE jalad_cli)
# A beat makes about a hundred small lists, and games are 6% faster with this allocator. Programs
# that link the libraries choose their own, and the sanitizers bring theirs.
pkg_check_modules(tcmalloc IMPORTED_TARGET libtcmalloc_minimal)
if(tcmalloc_FOUND AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  target_link_libraries(jalad PRIVATE PkgConfig::tcmalloc)
endif()

add_library(Jalad::Jalad ALIAS jalad_cli)

include(cmake/web.cmake)
include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples/extend)
  add_subdirectory(tests/fuzz)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
