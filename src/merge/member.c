#include "merge/member.h"

#include <stdio.h>

vkp_result vkpi_member_copy(const vkpi_host *host, const vkpi_member *member, vkpi_member **copy) {
    size_t size = member->name_at + strlen(vkpi_member_name(member)) + 1;
    *copy = vkpi_allocate(host, size);
    if (!*copy)
        return VKPI_OUT_OF_MEMORY;
    memcpy(*copy, member, size);
    return VKP_OK;
}

vkpi_hazard vkpi_hazard_between(const vkpi_member *earlier, const vkpi_member *later) {
    for (uint32_t i = 0; i < earlier->access_count; i++) {
        const vkpi_access *a = &vkpi_member_accesses(earlier)[i];
        for (uint32_t j = 0; j < later->access_count; j++) {
            const vkpi_access *b = &vkpi_member_accesses(later)[j];
            if (a->writes && vkpi_footprints_overlap(&a->footprint, &b->footprint))
                return b->writes ? VKPI_WRITE_AFTER_WRITE : VKPI_READ_AFTER_WRITE;
            if (b->writes && vkpi_footprints_overlap(&a->footprint, &b->footprint))
                return VKPI_WRITE_AFTER_READ;
        }
    }
    return VKPI_NO_HAZARD;
}

vkpi_member_title vkpi_title_of(uint32_t index, const char *primitive, const char *name) {
    vkpi_member_title title;
    if (name && *name)
        (void)snprintf(title.text, sizeof title.text, "member %u (%s \"%.256s\")", index, primitive,
                       name);
    else
        (void)snprintf(title.text, sizeof title.text, "member %u (%s)", index, primitive);
    for (char *c = title.text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7F')
            *c = '?';
    }
    return title;
}

vkpi_member_title vkpi_member_title_of(uint32_t index, const vkpi_member *member) {
    return vkpi_title_of(index, member->primitive, vkpi_member_name(member));
}
