add_executable(list_ops list_ops.c)
target_link_libraries(list_ops infimum_core)
