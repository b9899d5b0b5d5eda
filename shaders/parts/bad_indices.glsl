// A bad index is reported once the stage ends, which keeps atomics out of its loops.
#ifndef VKP_NOTES_BAD_INDICES
#define VKP_NOTES_BAD_INDICES

Position vkp_bad_index_position;

void vkp_note_bad_index(const Position position) {
    vkp_bad_index_position = min(vkp_bad_index_position, position);
}

// The address of an element. If there is no such element, that is noted for the position.
Address vkp_checked_element(const vkp_view view, const Position index, const Position position) {
    bool inside = index < view.count;
    if (!inside)
        vkp_note_bad_index(position);
    return vkp_choose(inside, vkp_element(view, index), vkp_spare());
}

#endif
