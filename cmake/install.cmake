# What `cmake --install` and CPack ship, besides the modules' libraries and headers.
install(TARGETS jalad)

# support::bundled() finds these by their names in the repository.
set(data ${CMAKE_INSTALL_DATADIR}/jalad)
install(DIRECTORY data DESTINATION ${data})
foreach(folder planexec/reflexes stratagus_bridge/files stratagus_bridge/lua)
  install(DIRECTORY ${folder}/ DESTINATION ${data}/${folder} FILES_MATCHING PATTERN *.lua)
endforeach()
if(TARGET web)
  install(DIRECTORY ide/web/dist DESTINATION ${data}/ide/web)
endif()

install(DIRECTORY python/jalad DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)

set(docs ${CMAKE_INSTALL_DATADIR}/doc/jalad)
install(DIRECTORY docs examples DESTINATION ${docs})
install(DIRECTORY python/examples/ DESTINATION ${docs}/examples/python
  PATTERN __pycache__ EXCLUDE)
install(FILES README.md LICENSE DESTINATION ${docs})

add_custom_command(TARGET jalad POST_BUILD
  COMMAND jalad manual --format man -o jalad.1
  COMMAND jalad manual --format bash -o jalad.bash
  BYPRODUCTS jalad.1 jalad.bash)
install(FILES ${PROJECT_BINARY_DIR}/jalad.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/jalad.bash RENAME jalad
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Jalad)
configure_package_config_file(cmake/JaladConfig.cmake.in JaladConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS data)
# A program that was written against one release works with every later one.
write_basic_package_version_file(JaladConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT JaladTargets NAMESPACE Jalad:: DESTINATION ${package})
install(FILES cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/JaladConfig.cmake
  ${PROJECT_BINARY_DIR}/JaladConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME jalad)
set(CPACK_PACKAGE_CONTACT "The Jalad project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Case-based planning agent for the strategy game Wargus")
set(CPACK_PACKAGE_DESCRIPTION
  "Jalad learns goals and behaviors from recorded games, and plays other maps with them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.10), python3-pandas")
# Only for building against it.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libboost-serialization-dev libcli11-dev
  libcpp-httplib-dev libfmt-dev libicu-dev liblua5.1-0-dev libpng-dev libsqlite3-dev
  libsqlitecpp-dev libzstd-dev pkgconf rapidjson-dev tao-pegtl-dev zlib1g-dev)
include(CPack)
