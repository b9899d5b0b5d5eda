# Script mode: writes the templates under SOURCE_DIR/shaders to OUTPUT, as src/glsl/files.h
# declares them. GENERATOR lists the C files that also decide what SPIR-V comes out.
file(GLOB_RECURSE names RELATIVE "${SOURCE_DIR}/shaders" "${SOURCE_DIR}/shaders/*")
set(arrays "")
set(entries "")
set(hashes "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  # Reading it as text drops the carriage returns of a checkout on Windows.
  file(READ "${SOURCE_DIR}/shaders/${name}" text)
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const char ${symbol}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", ${symbol}},\n")
  string(SHA1 hashes "${hashes}${text}")
endforeach()
foreach(path IN LISTS GENERATOR)
  file(READ "${path}" text)
  string(SHA1 hashes "${hashes}${text}")
endforeach()
file(WRITE "${OUTPUT}" "#include \"glsl/files.h\"\n\n${arrays}\n"
  "const vkpi_file vkpi_files[] = {\n${entries}    {0, 0}};\n\n"
  "const char vkpi_generator_digest[] = \"${hashes}\";\n")
