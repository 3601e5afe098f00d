# jalad_module(name [IN folders...] USES modules... LIBRARIES libraries...) makes the library
# jalad_<name> from the files directly in those folders, or in the one of its name. Its folders, and
# the modules that it may include, directly or through others, are written to modules.txt in the
# build folder, where the layering test reads them.
file(WRITE ${PROJECT_BINARY_DIR}/modules.txt "")

function(jalad_module name)
  cmake_parse_arguments(ARG "" "" "IN;USES;LIBRARIES" ${ARGN})
  if(NOT ARG_IN)
    set(ARG_IN ${name})
  endif()
  list(TRANSFORM ARG_IN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(jalad_${name} STATIC ${sources})
  target_include_directories(jalad_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${JALAD_FORWARDING_HEADERS}>)
  target_compile_features(jalad_${name} INTERFACE cxx_std_20)
  set_target_properties(jalad_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS jalad_${name} EXPORT JaladTargets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/jalad
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/jalad)
  target_link_libraries(jalad_${name} PUBLIC ${ARG_LIBRARIES})

  set(visible ${name})
  foreach(used IN LISTS ARG_USES)
    target_link_libraries(jalad_${name} PUBLIC jalad_${used})
    get_target_property(inherited jalad_${used} JALAD_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(jalad_${name} PROPERTIES JALAD_VISIBLE "${visible}")
  list(JOIN visible " " modules)
  list(JOIN ARG_IN " " folders)
  file(APPEND ${PROJECT_BINARY_DIR}/modules.txt "${modules}:${folders}\n")
endfunction()
