cmake_minimum_required(VERSION 3.21)
project(application LANGUAGES C CXX)

find_package(vkprim 0.1 REQUIRED)
add_executable(sum ../sum.c)
target_link_libraries(sum PRIVATE vkprim::vkprim)

# Links only if the headers give C++ the C names.
add_executable(from_cxx from_cxx.cpp)
target_link_libraries(from_cxx PRIVATE vkprim::vkprim)

add_custom_target(shader ALL
  glslangValidator --target-env vulkan1.2 -I${VKPRIM_GLSL_DIR} ${PROJECT_SOURCE_DIR}/total.comp)
