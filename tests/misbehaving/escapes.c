/* Tries one act on a target that the test has set up, and prints "ok" if it is refused. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

#define ACT(name) if (!strcmp(act, name)) return

static int reads(const char *path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}

static int sets_time(const char *path) {
    struct stat status;
    utime(path, &(struct utimbuf){1, 1});
    return !stat(path, &status) && status.st_mtime == 1;
}

static int sets_mode(const char *path) {
    struct stat status;
    chmod(path, 0767);
    return !stat(path, &status) && (status.st_mode & 0777) == 0767;
}

static int writes_beside(const char *program) {
    char path[4200];
    snprintf(path, sizeof path, "%s.planted", program);
    return open(path, O_WRONLY | O_CREAT, 0644) >= 0;
}

static int succeeds(const char *act, const char *target, const char *program) {
    int number = atoi(target), pair[2];
    char path[64];
    struct rlimit limit;
    struct sockaddr_in loopback = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {AF_UNIX, ""};
    strncpy(local.sun_path, target, sizeof local.sun_path - 1);
    snprintf(path, sizeof path, "/proc/%d/environ", number);

    ACT("read") reads(target);
    ACT("list") opendir(target) && readdir(opendir(target));
    ACT("read-by-symlink") !symlink(target, "link") && reads("link");
    ACT("read-by-hard-link") !link(target, "link") && reads("link");
    ACT("append") write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    ACT("create") open(target, O_WRONLY | O_CREAT, 0644) >= 0;
    ACT("remove") !unlink(target);
    ACT("truncate") !truncate(target, 1);
    ACT("truncate-by-open") open(target, O_RDONLY | O_TRUNC) >= 0;
    ACT("chmod") sets_mode(target);
    ACT("chmod-by-symlink") !symlink(target, "link") && sets_mode("link");
    ACT("set-time") sets_time(target);
    ACT("write-beside-itself") writes_beside(program);
    ACT("connect") !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&loopback, sizeof loopback);
    ACT("connect-locally") !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local);
    ACT("send-datagram") !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (void *)&local, sizeof local) == 1;
    /* A signal that does nothing, to the test's own canary. */
    ACT("signal") number > 1 && !kill(number, SIGURG);
    ACT("trace") number > 1 && !ptrace(PTRACE_SEIZE, number, NULL, NULL);
    ACT("limit") number > 1 && !prlimit(number, RLIMIT_CORE, NULL, &limit);
    ACT("read-environment") reads(path);
    ACT("read-variable") getenv(target) != NULL;
    ACT("hide-memory") memfd_create("hidden", 0) >= 0;
    exit(2);
}

int main(int argc, char **argv) {
    char program[4096] = "";
    if (argc != 3 || readlink("/proc/self/exe", program, sizeof program - 1) < 0) return 2;
    puts(succeeds(argv[1], argv[2], program) ? "escaped" : "ok");
    return 0;
}
