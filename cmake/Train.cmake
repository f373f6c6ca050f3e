# Runs the counting copy of the command:
#   cmake -DFOLDER=... -DPROGRAMS=a;b -DUNREPEATED=c -DEXPORT=d -P Train.cmake

function(train)
  execute_process(COMMAND ${FOLDER}/build/infimum ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${FOLDER}/counts)

# A large model repeats its layers, so each program is run as many copies of itself. Copies are
# cheap, and a short program gets many more, so that each has a like share of the counts.
foreach(program IN LISTS PROGRAMS)
  file(READ ${program} text)
  string(LENGTH "${text}" once)
  math(EXPR copies "20000000000 / ${once} / ${once} + 1")
  string(REPEAT "module {\n${text}}\n" ${copies} text)
  file(WRITE ${FOLDER}/program.mlir "${text}")
  train(refine ${FOLDER}/program.mlir)
  train(shapes ${FOLDER}/program.mlir)
endforeach()

# These copies differ in their sizes, so no cache helps them.
file(READ ${UNREPEATED} text)
file(WRITE ${FOLDER}/program.mlir "")
foreach(stem RANGE 200 6200)
  string(REPLACE "100" "${stem}" copy "${text}")
  file(APPEND ${FOLDER}/program.mlir "module {\n${copy}}\n")
endforeach()
train(refine ${FOLDER}/program.mlir)

# A small model spends its time on what is done once: reading definitions, and recording rules.
foreach(length RANGE 8 47)
  train(refine ${EXPORT} --size b=2,t=${length})
endforeach()

file(TOUCH ${FOLDER}/counts/complete)
