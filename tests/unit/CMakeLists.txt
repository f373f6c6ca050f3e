find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# Optimising the whole library again for each test would take minutes.
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(infimum_core PRIVATE -ffat-lto-objects)
  add_link_options(-fno-lto)
endif()

add_custom_target(unit_tests)
file(GLOB test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} infimum_core ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND ${name})
  add_dependencies(unit_tests ${name})
endforeach()
