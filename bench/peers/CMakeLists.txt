# Each peer is a module beside vkprim-bench. It takes vkprim's headers, but links none of its code.
function(add_peer name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:vkprim-bench>
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden)
  target_include_directories(${name} PRIVATE
    $<TARGET_PROPERTY:vkprim::vkprim,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_options(${name} PRIVATE $<$<CONFIG:Release>:LINKER:-s>)
endfunction()

enable_language(CXX)

find_package(OpenCL QUIET)
find_path(VKPRIM_BOOST_COMPUTE_DIR boost/compute.hpp)
if(OpenCL_FOUND AND VKPRIM_BOOST_COMPUTE_DIR)
  add_peer(peer-boost boost_compute.cpp)
  target_include_directories(peer-boost SYSTEM PRIVATE ${VKPRIM_BOOST_COMPUTE_DIR})
  target_link_libraries(peer-boost PRIVATE OpenCL::OpenCL)
else()
  message(STATUS "The benchmark goes without Boost.Compute: Boost or OpenCL is missing")
endif()

find_program(CMAKE_CUDA_COMPILER nvcc HINTS /usr/local/cuda/bin)
if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs that CUB is built for; 90 is the H100")
  enable_language(CUDA)
endif()
# CUDA 13 brings CUB 3, whose interfaces the peer uses.
if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_peer(peer-cub cub.cu cub_grouped.cu)
  set_target_properties(peer-cub PROPERTIES CUDA_RUNTIME_LIBRARY Static)
else()
  message(STATUS "The benchmark goes without CUB and Thrust: CUDA 13 or later is missing")
endif()
