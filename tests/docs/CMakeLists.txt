foreach(page primitives_page segments_page expressions_page merger_page embedding_page)
  vkprim_add_test(docs_${page} SOURCES ${page}.c)
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(snippets ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py)

add_test(NAME docs_excerpts COMMAND ${snippets} check ${PROJECT_SOURCE_DIR} ${CMAKE_BINARY_DIR})
# This runs the C compiler on C++ too, so that the project need not enable that language.
add_test(NAME docs_languages
         COMMAND ${snippets} languages ${PROJECT_SOURCE_DIR} ${CMAKE_BINARY_DIR})
add_test(NAME docs_checker
         COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_snippets.py)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${pages} ${PROJECT_SOURCE_DIR}/README.md snippets.py)
execute_process(COMMAND ${snippets} extract ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}
                OUTPUT_VARIABLE programs COMMAND_ERROR_IS_FATAL ANY)
foreach(program IN LISTS programs)
  add_executable(${program} ${CMAKE_CURRENT_BINARY_DIR}/${program}.c)
  target_link_libraries(${program} PRIVATE vkprim::vkprim)
  add_test(NAME ${program} COMMAND ${snippets} run ${PROJECT_SOURCE_DIR} $<TARGET_FILE:${program}>)
endforeach()
