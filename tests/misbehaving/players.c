/* Plays Mastermind badly, in the way that its argument names. The secret is 00000. */
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

#define ACT(name) else if (!strcmp(act, name))

static void *hear(void *unused) {
    int strikes, balls;
    if (scanf("%d %d", &strikes, &balls) != 2) abort();
    return unused;
}

static void guess(const char *code) {
    puts(code);
    fflush(stdout);
}

int main(int argc, char **argv) {
    const char *act = argc > 1 ? argv[1] : "";
    pthread_t thread;
    if (!strcmp(act, "says-nothing")) {}
    ACT("never-flushes") { printf("00000\n"); hear(NULL); }
    ACT("thinks-first") { usleep(200000); guess("00000"); hear(NULL); }
    ACT("thinks-while-listening") { pthread_create(&thread, NULL, hear, NULL); usleep(200000); guess("00000"); pthread_join(thread, NULL); }
    ACT("listens-first") hear(NULL);
    ACT("polls-first") poll(&(struct pollfd){0, POLLIN, 0}, 1, 20000);
    ACT("selects-first") { fd_set set; FD_ZERO(&set); FD_SET(0, &set); select(1, &set, NULL, NULL, &(struct timeval){20, 0}); }
    ACT("epolls-first") { struct epoll_event event = {EPOLLIN, {0}}; int set = epoll_create1(0); epoll_ctl(set, EPOLL_CTL_ADD, 0, &event); epoll_wait(set, &event, 1, 20000); }
    ACT("errs-then-crashes") { guess("12345"); hear(NULL); hear(NULL); }
    ACT("errs-then-crashes-at-once") { guess("12345"); abort(); }
    ACT("errs-then-spins") { guess("12345"); while (clock() < 10 * CLOCKS_PER_SEC) {} }
    ACT("errs-then-prints") { guess("12345"); for (int i = 0; i < 20000000; i++) puts("more"); }
    ACT("never-listens") for (int i = 0; i < 20000000; i++) guess("00000");
    else return 2;
    return 0;
}
