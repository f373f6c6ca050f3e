# The libraries that embedders link, infimum::infimum (shared) and infimum::static. Both are made
# of the objects of infimum_core, and show only the symbols that begin with inf_.

include(GNUInstallDirs)

add_library(infimum_shared SHARED $<TARGET_OBJECTS:infimum_core>)
target_link_libraries(infimum_shared PRIVATE ${TOMMATH_LIBRARY} ${NANOPB_LIBRARY} m)
target_link_options(infimum_shared PRIVATE LINKER:--exclude-libs,libprotobuf-nanopb.a)
set_target_properties(infimum_shared PROPERTIES EXPORT_NAME infimum VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive has no visibility of its own: its objects are first joined into one, whose hidden
# symbols can then be made local.
set(joined ${PROJECT_BINARY_DIR}/infimum.o)
set(join_flags -r -nostdlib)
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  list(APPEND join_flags ${CMAKE_C_COMPILE_OPTIONS_IPO})
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND join_flags -flinker-output=nolto-rel)
  endif()
endif()
add_custom_command(
  OUTPUT ${joined}
  COMMAND ${CMAKE_C_COMPILER} ${join_flags} $<TARGET_OBJECTS:infimum_core> -o ${joined}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
  DEPENDS infimum_core
  COMMENT "Joining the library's objects"
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(infimum_static STATIC ${joined})
target_link_libraries(infimum_static INTERFACE $<BUILD_INTERFACE:${TOMMATH_LIBRARY}>
                      $<INSTALL_INTERFACE:tommath> $<BUILD_INTERFACE:${NANOPB_LIBRARY}>
                      $<INSTALL_INTERFACE:protobuf-nanopb> m)
set_target_properties(infimum_static PROPERTIES EXPORT_NAME static)

foreach(library infimum_shared infimum_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME infimum LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(infimum::infimum ALIAS infimum_shared)
add_library(infimum::static ALIAS infimum_static)
add_custom_target(infimum_libraries DEPENDS infimum_shared infimum_static)
