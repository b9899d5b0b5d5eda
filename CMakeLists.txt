cmake_minimum_required(VERSION 3.21)
project(vkprim VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(Threads REQUIRED)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(OUTPUT templates_data.c
  COMMAND ${CMAKE_COMMAND} -DSHADER_DIR=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=templates_data.c
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  DEPENDS ${shaders} cmake/EmbedShaders.cmake VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/base/*.c src/compile/*.c src/glsl/*.c src/merge/*.c
     src/ops/*.c src/tuning/*.c src/vulkan/*.c)
list(FILTER sources EXCLUDE REGEX "compiler_absent\\.c$")
add_library(vkprim ${sources} templates_data.c)
add_library(vkprim::vkprim ALIAS vkprim)
target_include_directories(vkprim PUBLIC include PRIVATE src)
target_compile_definitions(vkprim PRIVATE VK_NO_PROTOTYPES _POSIX_C_SOURCE=200809L
                           VKPI_COMPILER_VERSION="shaderc")
target_link_libraries(vkprim PRIVATE Threads::Threads ${CMAKE_DL_LIBS} -Wl,--start-group
  shaderc_combined glslang MachineIndependent OSDependent GenericCodeGen OGLCompiler SPIRV
  SPIRV-Tools-opt SPIRV-Tools -Wl,--end-group stdc++ m)

foreach(part src/tool tests examples bench)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    enable_testing()
    add_subdirectory(${part})
  endif()
endforeach()
