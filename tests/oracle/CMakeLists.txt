add_executable(solver_claims solver_claims.c)
target_include_directories(solver_claims PRIVATE ../unit)
target_link_libraries(solver_claims infimum_core)

find_program(Z3_PROGRAM z3)
if(Z3_PROGRAM)
  add_test(NAME solver_against_z3
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/check_solver.sh $<TARGET_FILE:solver_claims>)
endif()
