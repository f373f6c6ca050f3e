# Optimising the whole library again for each test would take minutes.
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(infimum_core PRIVATE -ffat-lto-objects)
  add_link_options(-fno-lto)
endif()

add_subdirectory(unit)
add_subdirectory(exhaustion)
add_subdirectory(docs)
add_subdirectory(oracle)
add_subdirectory(lit)
add_subdirectory(page)
add_subdirectory(soundness)
if(INFIMUM_PYTHON)
  add_subdirectory(python)
endif()

add_executable(embedding_example ${PROJECT_SOURCE_DIR}/examples/embedding/embedding.c)
target_link_libraries(embedding_example infimum_core)
add_test(NAME examples
         COMMAND ${LIT} -sv -Dbuild=${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/examples)
