/* Strains one limit, chosen by its argument, and prints "ok" if it gets to the end.
 * Every act is bounded, so that it harms nothing even with no sandbox at all. */
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1 << 20)
#define REPEAT(count) for (int i = 0; i < (count); i++)
#define ACT(name) else if (!strcmp(act, name))

static char block[MIB];
char untouched[512 * MIB];

static void spin(int milliseconds) {
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {
        for (volatile int i = 0; i < 100000; i++) {}
    }
}
static void *spinner(void *unused) { spin(10000); return unused; }
static void *sleeper(void *unused) { sleep(20); return unused; }
static void *idler(void *unused) { return unused; }
static void hold(int mebibytes) { REPEAT(mebibytes) memset(malloc(MIB), 1, MIB); }
static void *holder(void *unused) { usleep(20000); hold(512); sleep(20); return unused; }
static void wait_all(void) { while (wait(NULL) > 0) {} }
static void on_alarm(int signal) { (void)signal; }
static int descend(int depth) { return depth < 10000000 ? descend(depth + 1) + 1 : 0; }

static void in_threads(int count, void *(*work)(void *)) {
    pthread_t threads[300];
    int made = 0;
    REPEAT(count) made += !pthread_create(&threads[made], NULL, work, NULL);
    REPEAT(made) pthread_join(threads[i], NULL);
}

static int make(int number) {
    char name[32];
    sprintf(name, "file%d", number);
    return open(name, O_WRONLY | O_CREAT, 0644);
}

static void fill(int file, int mebibytes) { REPEAT(mebibytes) write(file, block, MIB); }

static int is_fresh(void) {
    DIR *folder = opendir(".");
    int entries = 0;
    while (folder && readdir(folder)) entries++;
    return entries == 2 && make(0) >= 0;
}

int main(int argc, char **argv) {
    const char *act = argc > 1 ? argv[1] : "";
    char line[64];
    pthread_t thread;
    if (!strcmp(act, "nothing")) {}
    ACT("spins") spin(10000);
    ACT("spins-a-little") spin(30);
    ACT("spins-in-threads") in_threads(3, spinner);
    ACT("spins-in-children") { REPEAT(10) if (!fork()) { spin(80); _exit(0); } wait_all(); }
    ACT("spins-in-forgotten-children") {
        signal(SIGCHLD, SIG_IGN);
        REPEAT(20) { if (!fork()) { spin(80); _exit(0); } wait_all(); }
    }
    ACT("sleeps") sleep(20);
    ACT("naps") { usleep(50000); signal(SIGALRM, on_alarm); ualarm(20000, 20000); pause(); ualarm(0, 0); }
    ACT("forks") { REPEAT(300) if (!fork()) { sleep(20); _exit(0); } }
    ACT("forks-in-turn") { REPEAT(100) { if (!fork()) _exit(0); wait_all(); } }
    ACT("makes-threads") in_threads(300, sleeper);
    ACT("uses-threads") in_threads(8, idler);
    ACT("floods") REPEAT(200 * MIB) puts("");
    ACT("floods-stderr") REPEAT(200) write(2, block, MIB);
    ACT("loops-in-a-menu") { int choice = 1; REPEAT(20 * MIB) { puts("1) add  2) remove  3) list  0) quit"); scanf("%d", &choice); if (!choice) break; } }
    ACT("allocates") hold(1024);
    ACT("allocates-just-too-much") hold(66);
    ACT("allocates-in-children") { REPEAT(4) if (!fork()) { hold(30); sleep(20); _exit(0); } wait_all(); }
    ACT("allocates-after-main-thread") { pthread_create(&thread, NULL, holder, NULL); pthread_exit(NULL); }
    ACT("shares-memory") { hold(30); REPEAT(4) if (!fork()) { usleep(50000); _exit(0); } wait_all(); }
    ACT("reserves-memory") untouched[argc] = malloc(1024 * MIB) != NULL;
    ACT("fills-a-file") fill(make(0), 100);
    ACT("fills-many-files") REPEAT(100) fill(make(i), 1);
    ACT("fills-unlinked-files") { REPEAT(20) { int file = make(0); unlink("file0"); fill(file, 1); } sleep(20); }
    ACT("makes-holes") REPEAT(20) ftruncate(make(i), MIB);
    ACT("makes-empty-files") REPEAT(12000) close(make(i));
    ACT("nests-folders") REPEAT(3000) { mkdir("d", 0700); chdir("d"); }
    ACT("writes-a-little") fill(make(0), 1);
    ACT("locks-its-files") { mkdir("d", 0700); mkdir("d/e", 0700); close(open("d/e/f", O_CREAT, 0)); chmod("d/e", 0); chmod("d", 0500); chmod(".", 0); }
    ACT("finds-a-fresh-folder") { if (!is_fresh()) return 1; }
    ACT("changes-a-mode") { struct stat status; close(make(0)); chmod("file0", 0750); stat("file0", &status); if ((status.st_mode & 0777) != 0750) return 1; }
    ACT("detaches") { if (!fork()) { setsid(); if (!fork()) sleep(20); _exit(0); } wait_all(); }
    ACT("detaches-and-sleeps") { if (!fork()) { setsid(); if (!fork()) sleep(20); _exit(0); } sleep(20); }
    ACT("exits-3") { puts("ok"); return 3; }
    ACT("crashes") *(volatile int *)NULL = 1;
    ACT("aborts") abort();
    ACT("recurses") descend(0);
    ACT("debugs") fputs("x = 3\n", stderr);
    ACT("reopens-its-streams") { FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w"); return !(in && out && fgets(line, sizeof line, in) && fputs(line, out) >= 0); }
    ACT("shows-addresses") printf("%p %p %p\n", (void *)line, malloc(1), (void *)main);
    else return 2;
    puts("ok");
    return 0;
}
