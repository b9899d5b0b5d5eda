# The platform layer. The library holds its objects. The tool and the tests link vkprim_platform,
# since a shared library hides them.
find_package(Threads REQUIRED)

if(WIN32)
  set(vkprim_system windows)
  set(vkprim_system_libraries "")
else()
  set(vkprim_system posix)
  set(vkprim_system_libraries ${CMAKE_DL_LIBS} m)
  list(TRANSFORM vkprim_system_libraries PREPEND -l)
endif()

add_library(vkprim_platform_objects OBJECT src/platform/${vkprim_system}.c)
target_include_directories(vkprim_platform_objects PRIVATE src)
set_target_properties(vkprim_platform_objects PROPERTIES
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

add_library(vkprim_platform STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:vkprim_platform_objects>)
target_include_directories(vkprim_platform INTERFACE src)
target_link_libraries(vkprim_platform INTERFACE ${vkprim_system_libraries} Threads::Threads)
