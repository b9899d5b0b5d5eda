// One kind of stage: its arguments as globals, and the template that defines k_run(group).
#input $stage        the template's name in stages/
#input $arguments[]  name, type, offset, reader (in program/arguments.glsl), and is_value if that gives an address
#input $codes[]      the user's code that the stage calls: its functions' prefix, its arguments' offset

/// The stage $stage
#for $argument in $arguments
${argument.type} ${argument.name};
#endfor

#for $code in $codes
#include "parts/bad_indices.glsl"
#extension GL_EXT_spirv_intrinsics : require
/// It calls the member's own code, which is the shader that defines ${code.prefix}load.
spirv_instruction(set = "${code.prefix}load", id = 1) void k_load_code${code.position}(Address at);
#endfor

void k_read_arguments(const Address at) {
#for $argument in $arguments
#if ${argument.is_value}
    ${argument.name} = VKP_AT(${argument.type}, vkp_read_${argument.reader}(vkp_advance(at, ${argument.offset})));
#else
    ${argument.name} = vkp_read_${argument.reader}(vkp_advance(at, ${argument.offset}));
#endif
#endfor
#for $code in $codes
    k_load_code${code.position}(vkp_advance(at, ${code.offset}));
#endfor
}

#include "stages/$stage.glsl"
