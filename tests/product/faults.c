// Preloaded into `freehold`, to spoil its nth change to a file, for one n after another.
//
// Unlocking a home is slow by design, so the process stops once it has done that, just before it opens the
// database. For each n on its standard input it forks. The child carries on, with its output in the files
// `stdout` and `stderr`, and the parent prints the child's wait status.
//
// FAULT=kill ends the child at its nth change, as a crash would. FAULT=full fails that change and every later
// one, as a full disk would. Either creates the file `spoilt`.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static long target;
static atomic_long changes;

static void fork_for_each_target(void) {
    while (scanf("%ld", &target) == 1) {
        if (fork() == 0) {
            dup2(creat("stdout", 0600), STDOUT_FILENO);
            dup2(creat("stderr", 0600), STDERR_FILENO);
            return;
        }
        int status;
        wait(&status);
        dprintf(STDOUT_FILENO, "%d\n", status);
    }
    _exit(0);
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (target == 0 && strstr(path, ".sqlite")) fork_for_each_target();
    return REAL(open64)(path, flags, mode);
}

static int spoilt(void) {
    if (target == 0 || ++changes < target) return 0;
    close(creat("spoilt", 0600));
    if (strcmp(getenv("FAULT"), "kill") == 0) raise(SIGKILL);
    errno = ENOSPC;
    return 1;
}

ssize_t write(int file, const void *bytes, size_t size) {
    return file > STDERR_FILENO && spoilt() ? -1 : REAL(write)(file, bytes, size);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
    return spoilt() ? -1 : REAL(pwrite)(file, bytes, size, offset);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    return spoilt() ? -1 : REAL(pwrite64)(file, bytes, size, offset);
}

int fsync(int file) {
    return spoilt() ? -1 : REAL(fsync)(file);
}

int fdatasync(int file) {
    return spoilt() ? -1 : REAL(fdatasync)(file);
}

int rename(const char *from, const char *to) {
    return spoilt() ? -1 : REAL(rename)(from, to);
}
