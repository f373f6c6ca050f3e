add_executable(coverage coverage.c)
target_link_libraries(coverage infimum_core)
