# Finds a way to link shaderc or glslang. Distributions split them differently, and Debian 12's
# shared shaderc lacks the glslang that it needs, so each way is tried with a real link.

# Sets flags to the linker flags for the named libraries and files to their paths, or both to
# nothing if one is missing.
function(vkprim_locate_libraries names flags files)
  set(${flags} "" PARENT_SCOPE)
  set(${files} "" PARENT_SCOPE)
  set(folders "")
  set(paths "")
  foreach(name IN LISTS names)
    find_library(path_of_${name} ${name} HINTS ENV VULKAN_SDK PATH_SUFFIXES lib NO_CACHE)
    if(NOT path_of_${name})
      return()
    endif()
    cmake_path(GET path_of_${name} PARENT_PATH folder)
    list(APPEND folders ${folder})
    list(APPEND paths ${path_of_${name}})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  list(TRANSFORM folders PREPEND -L)
  list(TRANSFORM names PREPEND -l)
  if(MSVC)
    set(${flags} ${paths} PARENT_SCOPE)
  elseif(APPLE OR ANDROID)
    # Their linkers need no group to search archives again.
    set(${flags} ${folders} ${names} -lc++ PARENT_SCOPE)
  else()
    set(${flags} ${folders} -Wl,--start-group ${names} -Wl,--end-group -lstdc++ PARENT_SCOPE)
  endif()
  set(${files} ${paths} PARENT_SCOPE)
endfunction()

# shaderc has no call or macro that gives its version, so its files' contents stand for it.
function(vkprim_fingerprint_compiler files include_dir fingerprint)
  find_file(glslang_version glslang/build_info.h HINTS ${include_dir} NO_CACHE)
  if(glslang_version)
    list(APPEND files ${glslang_version})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(hashes "")
  foreach(path IN LISTS files)
    file(SHA1 ${path} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA1 hash ${hashes})
  string(SUBSTRING ${hash} 0 16 hash)
  set(${fingerprint} ${hash} PARENT_SCOPE)
endfunction()

# Tries each list of libraries in ARGN until a call of the function links. Then sets
# compiler_include_dir, compiler_version and compiler_link_flags, which suit pkg-config too, in the
# scope that called this macro's caller, and returns there.
macro(vkprim_return_if_linked compiler include_dir header function)
  set(probe ${PROJECT_BINARY_DIR}/${compiler}_probe)
  file(WRITE ${probe}/probe.c "#include <${header}>\nint main(void) { return !${function}(); }\n")
  foreach(names ${ARGN})
    separate_arguments(names)
    vkprim_locate_libraries("${names}" flags files)
    if(NOT flags OR NOT EXISTS "${include_dir}")
      continue()
    endif()
    try_compile(vkprim_compiler_links ${probe} ${probe}/probe.c
                CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${include_dir}"
                LINK_LIBRARIES ${flags} ${vkprim_system_libraries} Threads::Threads)
    if(vkprim_compiler_links)
      vkprim_fingerprint_compiler("${files}" "${include_dir}" fingerprint)
      set(compiler_link_flags ${flags} PARENT_SCOPE)
      set(compiler_include_dir "${include_dir}" PARENT_SCOPE)
      set(compiler_version ${compiler}-${fingerprint} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endmacro()

set(split_glslang "glslang MachineIndependent OSDependent GenericCodeGen OGLCompiler SPIRV")
set(spirv_tools "SPIRV-Tools-opt SPIRV-Tools")

function(vkprim_find_shaderc)
  set(header shaderc/shaderc.h)
  find_path(VKPRIM_SHADERC_INCLUDE_DIR ${header} HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
  vkprim_return_if_linked(shaderc "${VKPRIM_SHADERC_INCLUDE_DIR}" ${header}
    shaderc_compiler_initialize
    shaderc_shared shaderc shaderc_combined "shaderc_combined ${split_glslang} ${spirv_tools}")
  message(FATAL_ERROR "shaderc is missing or does not link. Install it (Debian: libshaderc-dev), "
                      "set VULKAN_SDK, or build without it: -DVKPRIM_WITH_SHADERC=OFF.")
endfunction()

function(vkprim_find_glslang)
  set(header glslang/Include/glslang_c_interface.h)
  find_path(VKPRIM_GLSLANG_INCLUDE_DIR ${header} HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
  # Those with SPIRV-Tools come first, since the probe links without it even where vkprim would not.
  set(limits glslang-default-resource-limits)
  vkprim_return_if_linked(glslang "${VKPRIM_GLSLANG_INCLUDE_DIR}" ${header}
    glslang_initialize_process
    "${limits} ${split_glslang} ${spirv_tools}" "${limits} ${split_glslang}"
    "${limits} glslang SPIRV ${spirv_tools}" "${limits} glslang SPIRV")
  message(FATAL_ERROR "glslang 12 or later is missing or does not link. Install it (Debian: "
                      "glslang-dev), or name its prefix in CMAKE_PREFIX_PATH.")
endfunction()
