add_executable(fuzz_program program.c trial.c mutate.c)
add_executable(fuzz_definition definition.c trial.c mutate.c)
add_executable(fuzz_size size.c trial.c mutate_size.c)
add_executable(fuzz_bytecode bytecode.c trial.c)
add_executable(fuzz_onnx onnx.c trial.c)

set(fuzzers fuzz_program fuzz_definition fuzz_size fuzz_bytecode fuzz_onnx)
foreach(fuzzer ${fuzzers})
  target_link_libraries(${fuzzer} infimum_core)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
add_custom_target(fuzzers DEPENDS ${fuzzers})

add_library(fuzz_settings OBJECT settings.c)
target_link_libraries(fuzz_settings infimum_core)
foreach(fuzzer ${fuzzers})
  target_link_libraries(${fuzzer} fuzz_settings)
endforeach()

# Tracing comparisons takes over a quarter of the time, and the seeds already have the keywords.
target_compile_options(infimum_core PUBLIC -fno-sanitize-coverage=trace-cmp)
