if(NOT TARGET vkprim_tool)
  return()
endif()

foreach(parser IN ITEMS number text npy job)
  add_executable(test_tool_${parser} ${parser}.c)
  target_include_directories(test_tool_${parser} PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_tool_${parser} PRIVATE vkprim_tool_parts ${CMOCKA_LIBRARIES})
  add_test(NAME tool_${parser} COMMAND test_tool_${parser})
  set_tests_properties(tool_${parser} PROPERTIES LABELS core)
endforeach()

# The system's Python comes first, since it is the one that sees the distribution's NumPy.
find_program(VKPRIM_PYTHON python3 HINTS /usr/bin REQUIRED)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
set(topics commands errors expressions formats jobs keys map parts platform temporaries)
# These use signals, resource limits and Linux's special files.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND topics outputs resources)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME tool_${topic}
           COMMAND ${VKPRIM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py)
  set_tests_properties(tool_${topic} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "VKPRIM_TOOL=$<TARGET_FILE:vkprim_tool>;VKPRIM_EMULATOR=${emulator}")
endforeach()
set_tests_properties(tool_temporaries PROPERTIES LABELS slow)
set_tests_properties(tool_platform PROPERTIES LABELS platform)
if(TEST tool_resources)
  set_tests_properties(tool_resources PROPERTIES LABELS large)
endif()

if(VKPRIM_FUZZ)
  add_subdirectory(fuzz)
endif()
