# Reads headers.txt. A header that has moved gets a forwarding one at its released path, in the build
# folder and in an installation, so that none lies in the tree.
set(JALAD_FORWARDING_HEADERS ${PROJECT_BINARY_DIR}/forwarding)
set(table ${CMAKE_CURRENT_LIST_DIR}/headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})

file(STRINGS ${table} rows REGEX "^[^#]")
set(offered)
foreach(row IN LISTS rows)
  separate_arguments(paths UNIX_COMMAND ${row})
  list(GET paths 0 released)
  list(GET paths -1 present)
  list(APPEND offered ${present})
  if(NOT released STREQUAL present)
    file(CONFIGURE OUTPUT ${JALAD_FORWARDING_HEADERS}/${released}
      CONTENT "#pragma once\n\n#include \"${present}\"\n")
  endif()
endforeach()

install(DIRECTORY ${JALAD_FORWARDING_HEADERS}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/jalad)
install(CODE "set(waiting \"${offered}\")
  set(source \"${PROJECT_SOURCE_DIR}\")
  set(destination \"${CMAKE_INSTALL_INCLUDEDIR}/jalad\")")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake)
