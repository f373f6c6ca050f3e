# Its own copy of memory.c stands in front of the library's.
add_executable(sweep sweep.c ${PROJECT_SOURCE_DIR}/src/base/memory.c)
target_compile_definitions(sweep PRIVATE INFIMUM_SEPARATE_BLOCKS)
target_link_libraries(sweep infimum_core)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS ../lit/*.mlir ../lit/*.mlirbc ../lit/*.onnx ../../examples/*.mlir)

# Under a sanitizer its thousands of forks take minutes, and its children record no coverage.
if(NOT INFIMUM_SANITIZE AND NOT INFIMUM_COVERAGE)
  add_test(NAME exhaustion_sweep COMMAND sweep ${programs})
endif()
