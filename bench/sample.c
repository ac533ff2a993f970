#include "sample.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool bench_succeeded(int process) {
    int status;
    return process > 0 && waitpid(process, &status, 0) == process && status == 0;
}

static bool sample_functions(const bench_side *side, const bench_job *job, bench_sample *sample) {
    void *state = side->start(job);
    if (!state) return false;
    sample->nanoseconds = INFINITY;
    for (int round = 0; round < job->rounds; round++) {
        if (side->prepare) side->prepare(state);
        double start = bench_seconds();
        size_t operations = side->run(state);
        double nanoseconds = (bench_seconds() - start) * 1e9;
        sample->nanoseconds = fmin(sample->nanoseconds, nanoseconds / (double)operations);
    }
    sample->checksum = side->checksum(state);
    side->stop(state);
    return true;
}

HR_NORETURN static void execute(const bench_side *side, const bench_job *job) {
    const uint64_t numbers[] = {job->size, job->seed, (uint64_t)job->rounds};
    char texts[HR_COUNT(numbers)][24];
    const char *arguments[HR_COUNT(side->command) + HR_COUNT(numbers) + 1] = {side->command[0]};
    size_t count = 1;
    for (; count < HR_COUNT(side->command) && side->command[count]; count++)
        arguments[count] = side->command[count];
    for (size_t i = 0; i < HR_COUNT(numbers); i++) {
        snprintf(texts[i], sizeof texts[i], "%" PRIu64, numbers[i]);
        arguments[count++] = texts[i];
    }
    execvp(arguments[0], (char *const *)arguments);
    _exit(127);
}

static bool sample_command(const bench_side *side, const bench_job *job, bench_sample *sample) {
    FILE *output = tmpfile();
    if (!output) return false;
    pid_t process = fork();
    if (process == 0) {
        dup2(fileno(output), STDOUT_FILENO);
        execute(side, job);
    }
    bool ok = bench_succeeded(process) && fseek(output, 0, SEEK_SET) == 0 &&
              fscanf(output, "%lf %" SCNu64, &sample->nanoseconds, &sample->checksum) == 2;
    fclose(output);
    return ok;
}

bool bench_take_sample(const bench_side *side, const bench_job *job, bench_sample *sample) {
    return side->command[0] ? sample_command(side, job, sample)
                            : sample_functions(side, job, sample);
}
