cmake_minimum_required(VERSION 3.21)
project(application LANGUAGES C CXX)

find_package(vkprim 0.1 REQUIRED)
add_executable(sum ../sum.c)
target_link_libraries(sum PRIVATE vkprim::vkprim)

# Links only if the headers give C++ the C names.
add_executable(from_cxx from_cxx.cpp)
target_link_libraries(from_cxx PRIVATE vkprim::vkprim)
target_compile_features(from_cxx PRIVATE cxx_std_20)
target_compile_options(from_cxx PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

add_custom_target(shader ALL
  glslangValidator --target-env vulkan1.2 -I${VKPRIM_GLSL_DIR} ${PROJECT_SOURCE_DIR}/total.comp)
