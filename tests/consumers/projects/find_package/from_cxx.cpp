#include <vkprim/vkprim.h>

int main() {
    return vkp_type_size(VKP_F32) == sizeof(float) ? 0 : 1;
}
