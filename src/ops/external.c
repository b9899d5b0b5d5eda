#include "graph/external.h"
#include "base/views.h"
#include "ops/primitives.h"

static vkp_result describe(vkpi_draft *draft, const vkp_external_desc *desc) {
    static const char *const labels[VKP_MAX_EXTERNAL_VIEWS] = {
        "view 0", "view 1", "view 2",  "view 3",  "view 4",  "view 5",  "view 6",  "view 7",
        "view 8", "view 9", "view 10", "view 11", "view 12", "view 13", "view 14", "view 15"};
    VKPI_REQUIRE(desc->record, VKP_ERROR_ARGUMENT, "record is null");
    VKPI_REQUIRE(!(desc->stages & VK_PIPELINE_STAGE_HOST_BIT), VKP_ERROR_ARGUMENT,
                 "stages has the host's, which no command runs in");
    for (uint32_t i = 0; i < VKP_MAX_EXTERNAL_VIEWS && vkpi_view_is_given(&desc->views[i].view);
         i++) {
        const vkp_external_view *view = &desc->views[i];
        const vkpi_port *port;
        VKPI_REQUIRE((uint32_t)view->access <= VKP_READ_WRITE, VKP_ERROR_ARGUMENT,
                     "%s has no valid access", labels[i]);
        VKPI_TRY(vkpi_bind(draft, VKPI_NAMED_VIEW, &view->view, labels[i],
                           VKPI_OPAQUE | (view->access != VKP_READ ? VKPI_WRITES : 0), VKPI_WHOLE,
                           &port));
    }
    vkpi_external external = {desc->record, desc->user, desc->stages};
    external.stages = desc->stages != 0 ? desc->stages : VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VKPI_KEEP_SETTINGS(draft, external);
    return VKP_OK;
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    (void)node;
    return VKPI_PUSH(l->kinds->host, l->stages, ((vkpi_stage){.kind = NULL, .groups = 1}));
}

VKPI_DEFINE_PRIMITIVE(external, describe, lower)
