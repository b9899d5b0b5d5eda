#include "commands/merge.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    struct job_reader reader = job_open((struct span){text, text + size});
    struct job_command line;
    while (job_next(&reader, &line) && line.word_count > 0) {
        struct request request = {0};
        REQUIRE(job_line_parse(&line, &request) || *failure_message());
    }
    pool_release();
    return 0;
}
