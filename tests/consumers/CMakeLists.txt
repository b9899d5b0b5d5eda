# A project of its own, which builds and installs vkprim in several ways and uses each as an
# application would. Configure it in a folder outside the checkout, then run ctest there.
cmake_minimum_required(VERSION 3.21)
project(vkprim_consumers LANGUAGES NONE)
enable_testing()

# add_check(FUNCTION [ARGUMENT] [MAKES fixture] [NEEDS fixture...]): FUNCTION is in ./check.
function(add_check)
  cmake_parse_arguments(check "" MAKES NEEDS ${ARGN})
  list(JOIN check_UNPARSED_ARGUMENTS _ name)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/check ${check_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES FIXTURES_SETUP "${check_MAKES}"
                       FIXTURES_REQUIRED "${check_NEEDS}")
endfunction()

foreach(variant static shared no_shaderc)
  add_check(install_variant ${variant} MAKES ${variant})
endforeach()
foreach(variant static shared)
  add_check(find_package ${variant} NEEDS ${variant})
  add_check(pkg_config ${variant} NEEDS ${variant})
  add_check(tool ${variant} NEEDS ${variant})
endforeach()
add_check(subproject fetch_content)
add_check(subproject add_subdirectory)
add_check(saved_cache NEEDS static no_shaderc)
add_check(headers NEEDS static)
add_check(symbols NEEDS static shared)
add_check(deb NEEDS shared)
# While the package is installed, the other checks could find it instead of their own copy.
set_tests_properties(deb PROPERTIES RUN_SERIAL ON)
