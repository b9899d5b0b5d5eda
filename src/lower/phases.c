/* Where workgroups of one dispatch must not read each other's data, a stage that would pass data up
 * a tree runs once for each level of that tree instead. Each such phase is a stage of the same
 * kind. */
#include "lower/lowering.h"

void vkpi_set_phases(vkpi_lowering *l, uint32_t phases) {
    if (!vkpi_isolates(l))
        return;
    l->phases = phases;
    vkpi_pass_word(l, "k_last_phase", phases - 1);
    l->phase_at = (uint32_t)(l->arguments.count - l->stage.arguments_at);
    vkpi_pass_word(l, "k_phase", 0);
}

uint32_t vkpi_tree_height(uint64_t leaves, uint32_t fan_in) {
    uint32_t height = 0;
    for (; leaves > 1; height++)
        leaves = vkpi_divide_up(leaves, fan_in);
    return height;
}

vkp_result vkpi_add_later_phases(vkpi_lowering *l) {
    for (uint32_t phase = 1; phase < l->phases; phase++) {
        vkpi_stage stage = l->stage;
        stage.phase = (uint8_t)phase;
        stage.counter_words = 0;
        stage.arguments_at = (uint32_t)l->arguments.count;
        char *arguments = vkpi_text_extend(&l->arguments, stage.arguments_size);
        if (!arguments)
            return VKPI_OUT_OF_MEMORY;
        memcpy(arguments, l->arguments.items + l->stage.arguments_at, stage.arguments_size);
        memcpy(arguments + l->phase_at, &phase, sizeof phase);
        VKPI_TRY(VKPI_PUSH(l->kinds->host, l->stages, stage));
    }
    return VKP_OK;
}
