# Runs the counting copy of the command: cmake -DFOLDER=... -DPROGRAMS=a;b -P Train.cmake
#
# A real model repeats its layers, so each program is run as many copies of itself. Copies are
# cheap, and a short program gets many more, so that each has a like share of the counts.

file(REMOVE_RECURSE ${FOLDER}/counts)
foreach(program IN LISTS PROGRAMS)
  file(READ ${program} text)
  string(LENGTH "${text}" once)
  math(EXPR copies "20000000000 / ${once} / ${once} + 1")
  string(REPEAT "module {\n${text}}\n" ${copies} text)
  file(WRITE ${FOLDER}/program.mlir "${text}")
  foreach(command refine shapes)
    execute_process(COMMAND ${FOLDER}/build/infimum ${command} ${FOLDER}/program.mlir
                    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endforeach()
file(TOUCH ${FOLDER}/counts/complete)
