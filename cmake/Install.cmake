# Install rules, with the CMake package and the pkg-config file. The installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vkprim)
set(glsl_dir ${CMAKE_INSTALL_DATADIR}/vkprim/glsl)

install(TARGETS vkprim EXPORT vkprim-targets)
install(DIRECTORY include/vkprim TYPE INCLUDE)
install(DIRECTORY shaders/vkprim DESTINATION ${glsl_dir})

if(TARGET vkprim_tool)
  if(BUILD_SHARED_LIBS AND NOT CMAKE_INSTALL_PREFIX STREQUAL /usr)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(origin $ORIGIN)
    if(APPLE)
      set(origin @loader_path)
    endif()
    set_target_properties(vkprim_tool PROPERTIES INSTALL_RPATH ${origin}/${bin_to_lib})
  endif()
  install(TARGETS vkprim_tool)
endif()

install(EXPORT vkprim-targets NAMESPACE vkprim:: DESTINATION ${package_dir})
configure_package_config_file(cmake/vkprim-config.cmake.in package/vkprim-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS glsl_dir)
# A minor release may change the ABI, but a program for an earlier one still compiles.
write_basic_package_version_file(package/vkprim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/vkprim-config.cmake
              ${PROJECT_BINARY_DIR}/package/vkprim-config-version.cmake cmake/VulkanHeaders.cmake
        DESTINATION ${package_dir})

set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_data ${pc_dir} ${CMAKE_INSTALL_FULL_DATADIR})
list(JOIN private_link_flags " " pc_dependencies)
# A static library needs its dependencies whether or not the user says --static.
set(pc_libs "")
if(NOT BUILD_SHARED_LIBS)
  set(pc_libs "${pc_dependencies}")
  if(NOT WIN32)
    string(APPEND pc_libs " -pthread")
  endif()
endif()
configure_file(cmake/vkprim.pc.in package/vkprim.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/vkprim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
