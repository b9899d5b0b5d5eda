// The shader that a member's own code is compiled in. The member's stages import its functions.
#input $code              the prefix of those functions' names
#input $is_examined       0 when it is only shown
#input $per_workgroup
#input $element           the type of x, as it is loaded and as the expressions see it
#input $declared_element
#input $mapped            the type of the map's result, and of b in a step; none for the struct
#input $accumulator       none for the struct
#input $stepped           the type of a in a step
#input $finished          the type of finish's result
#input $operands[]        name, type, and the type that it is declared with
#input $fields[]          name and type
#input $values[]          name, type and offset
#input $views[]           name, type, offset, and whether it is_written
#input $walked[]          number and type of the views whose element i is a variable, for a pass
#input $helpers[]         these nine have one text each, or none
#input $map[]
#input $where[]
#input $index[]
#input $identity[]
#input $combine[]
#input $step[]
#input $finish[]
#input $body[]
#include "program/prelude.glsl"
#include "user/extensions.glsl"
#include "user/support.glsl"
#if $per_workgroup
#include "vkprim/arithmetic.glsl"
#endif

// view[index] becomes vkp_at(view, vkp_index(index)).value. A view that is only read gives a copy
// there, which cannot be assigned to.
#for $view in $views
#define VKP_VIEW vkp_view${view.position}
#define VKP_ELEMENT vkp_element_of_view${view.position}
struct VKP_VIEW { vkp_view vkp_bound; };
#if !${view.is_written}
struct VKP_ELEMENT { ${view.type} value; };
VKP_ELEMENT vkp_at(const VKP_VIEW view, const Position index) {
    return VKP_ELEMENT(VKP_AT(${view.type}, vkp_checked_element(view.vkp_bound, index, vkp_position)));
}
#else
#if $per_workgroup
// The threads of a workgroup may pass data through a view, which GLSL allows if it is coherent.
layout(buffer_reference, buffer_reference_align = ${view.type.scalar.size}) coherent buffer VKP_ELEMENT { ${view.type} value; };
#else
VKP_POINTER(VKP_ELEMENT, ${view.type}, ${view.type.scalar.size})
#endif
VKP_ELEMENT vkp_at(const VKP_VIEW view, const Position index) {
    return VKP_ELEMENT(vkp_checked_element(view.vkp_bound, index, vkp_position));
}
#endif
SignedPosition vkp_length(const VKP_VIEW view) { return SignedPosition(view.vkp_bound.count); }
#undef VKP_VIEW
#undef VKP_ELEMENT
#endfor

#roots
/// The member's own code
#if $fields > 0
// Narrow fields are held as ints, and wrap at their own width when an expression returns them.
struct Acc {
#for $field in $fields
    ${field.type.promoted} ${field.name};
#endfor
};
Acc vkp_wrapped(Acc vkp_value) {
#for $field in $fields
    vkp_value.${field.name} = ${field.type.promoted}(${field.type}(vkp_value.${field.name}));
#endfor
    return vkp_value;
}
#define VKP_ACCUMULATOR Acc
#define VKP_MAPPED Acc
#define VKP_RETURN_ACCUMULATOR return (vkp_wrapped(
#define VKP_RETURN_MAPPED return (vkp_wrapped(
#endif
#if $is_examined
#define VKP_RETURN(type) return type(vkp_result(
#else
#define VKP_RETURN(type) return type((
#endif
#if ${accumulator.given}
#define VKP_ACCUMULATOR $accumulator
#define VKP_RETURN_ACCUMULATOR VKP_RETURN($accumulator)
#endif
#if ${mapped.given}
#define VKP_MAPPED $mapped
#define VKP_RETURN_MAPPED VKP_RETURN(${mapped.convert})
#endif

#for $view in $views
vkp_view${view.position} ${view.name};
#endfor
#for $value in $values
${value.type.computed} ${value.name};
#endfor
void ${code}load(const Address vkp_at_first) {
    vkp_position = 0;
#for $view in $views
    ${view.name}.vkp_bound = vkp_read_view(vkp_advance(vkp_at_first, ${view.offset}));
#endfor
#for $value in $values
    ${value.name} = ${value.type.decode}(VKP_AT(${value.type}, vkp_read_value_address(vkp_advance(vkp_at_first, ${value.offset}))));
#endfor
}

#for $view in $walked
${view.type} ${code}element${view.number};
void ${code}put${view.number}(const ${view.type} vkp_value) { ${code}element${view.number} = vkp_value; }
${view.type} ${code}get${view.number}() { return ${code}element${view.number}; }
#endfor

#for $text in $helpers
${text.text}
#endfor

#for $text in $map
VKP_MAPPED ${code}map(const Position vkp_i
#include "user/element.glsl"
    VKP_RETURN_MAPPED
${text.text}
    ));
}
#endfor

#for $text in $where
bool ${code}where(const Position vkp_i
#include "user/element.glsl"
    VKP_RETURN(bool)
${text.text}
    ));
}
#endfor

#for $text in $index
Position ${code}index(const Position vkp_i
#include "user/element.glsl"
    return vkp_index((
${text.text}
    ));
}
#endfor

#for $text in $identity
VKP_ACCUMULATOR ${code}identity() {
    VKP_RETURN_ACCUMULATOR
${text.text}
    ));
}
#endfor

#for $text in $combine
VKP_ACCUMULATOR ${code}combine(const VKP_ACCUMULATOR a, const VKP_ACCUMULATOR b) {
    VKP_RETURN_ACCUMULATOR
${text.text}
    ));
}
#endfor

#for $text in $step
$accumulator ${code}step(const $accumulator vkp_a, const $mapped b) {
    $stepped a = $stepped(vkp_a);
    VKP_RETURN_ACCUMULATOR
${text.text}
    ));
}
#endfor

#for $text in $finish
$finished ${code}finish(const VKP_ACCUMULATOR a, const Position vkp_i) {
    SignedPosition i = SignedPosition(vkp_position = vkp_i);
    VKP_RETURN(${finished.convert})
${text.text}
    ));
}
#endfor

#for $text in $body
void ${code}body(const Position vkp_i, const Position vkp_n) {
    SignedPosition i = SignedPosition(vkp_position = vkp_i);
    SignedPosition n = SignedPosition(vkp_n);
#if $per_workgroup
    uint lane = vkp_thread();
#endif
    {
${text.text}
    }
}
#endfor

// The compiler drops a function that main does not call. This main is never run.
#line 1 "generated code"
void main() {
    Address vkp_nowhere;
    Position vkp_i;
    ${code}load(vkp_nowhere);
#if $is_examined
    vkp_checked_index(vkp_i, 0);
#endif
#if $combine + $step + $finish > 0
    VKP_ACCUMULATOR vkp_a;
#endif
#if $map > 0
    ${code}map(vkp_i
#include "user/no_element.glsl"
#endif
#if $where > 0
    ${code}where(vkp_i
#include "user/no_element.glsl"
#endif
#if $index > 0
    ${code}index(vkp_i
#include "user/no_element.glsl"
#endif
#if $combine > 0
    ${code}combine(vkp_a, ${code}identity());
#endif
#if $step > 0
    ${code}step(vkp_a, $mapped(0));
#endif
#if $finish > 0
    ${code}finish(vkp_a, vkp_i);
#endif
#for $view in $walked
    ${code}put${view.number}(${code}get${view.number}());
#endfor
#if $body > 0
    ${code}body(vkp_i, vkp_i);
#endif
}
