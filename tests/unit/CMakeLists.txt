find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} infimum_core ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
