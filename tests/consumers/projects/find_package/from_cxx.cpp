#include <cstdio>
#include <vkprim/vkprim.h>

int main() {
    std::puts(vkp_type_name(VKP_F32));
}
