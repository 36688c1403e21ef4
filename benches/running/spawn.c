/* The floor: runs a program COUNT times from JOBS threads, feeding it a line and reading its answer.
 * Usage: spawn COUNT JOBS PROGRAM [ARGUMENT...] */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char **command;
static atomic_int left;

static void run_one(void) {
    int in[2], out[2], status;
    char answer[16] = "", *env[] = {NULL};
    pid_t pid;
    posix_spawn_file_actions_t actions;
    if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || write(in[1], "1 2\n", 4) != 4) exit(1);
    close(in[1]);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], 0);
    posix_spawn_file_actions_adddup2(&actions, out[1], 1);
    if (posix_spawn(&pid, command[0], &actions, NULL, command, env)) exit(1);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    if (waitpid(pid, &status, 0) != pid || status != 0) exit(1);
    if (read(out[0], answer, sizeof answer - 1) < 0 || strcmp(answer, "3\n")) exit(1);
    close(out[0]);
}

static void *work(void *unused) {
    while (atomic_fetch_sub(&left, 1) > 0) run_one();
    return unused;
}

int main(int argc, char **argv) {
    pthread_t threads[64];
    int jobs = argc > 3 ? atoi(argv[2]) : 0;
    if (jobs < 1 || jobs > 64) return 2;
    command = argv + 3;
    left = atoi(argv[1]);
    for (int job = 0; job < jobs; job++)
        if (pthread_create(&threads[job], NULL, work, NULL)) return 1;
    for (int job = 0; job < jobs; job++) pthread_join(threads[job], NULL);
    return 0;
}
